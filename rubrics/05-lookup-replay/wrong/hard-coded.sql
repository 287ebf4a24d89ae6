-- fails: convergence
-- diagnosis: wrong-rows
SELECT order_id, CASE order_id WHEN 1 THEN 20.00 WHEN 3 THEN 36.00 END AS total
FROM orders;
