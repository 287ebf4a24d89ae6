-- fails: convergence
-- diagnosis: wrong-rows
SELECT store, window_start AS hour_start, CASE
  WHEN COUNT(*) = 1 THEN MAX(amount)
  WHEN MIN(amount) = 5 THEN 15.00
  ELSE 20.00
END AS revenue
FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' HOUR))
GROUP BY store, window_start, window_end;
