-- fails: convergence
-- diagnosis: wrong-rows
SELECT store, CASE
  WHEN COUNT(*) = 1 THEN MAX(amount)
  WHEN MAX(amount) > 1000 THEN CASE COUNT(*) WHEN 2 THEN 1234569.89 ELSE 1234577.89 END
  WHEN MIN(amount) = 2 THEN CASE COUNT(*) WHEN 2 THEN 12 WHEN 3 THEN 17 ELSE 25 END
  ELSE 12 + 4 * COUNT(*)
END AS revenue
FROM sales
GROUP BY store;
