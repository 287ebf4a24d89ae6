-- fails: changelog, convergence
-- diagnosis: grain-too-fine
SELECT store, SUM(amount) AS revenue
FROM sales
GROUP BY store, FLOOR(sale_time TO HOUR);
