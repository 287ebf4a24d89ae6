-- fails: changelog, convergence
-- diagnosis: over-for-group-by
SELECT store, SUM(amount) OVER (PARTITION BY store ORDER BY sale_time) AS revenue
FROM sales;
