-- fails: changelog, convergence
-- diagnosis: ttl-is-not-a-reset
SET 'table.exec.state.ttl' = '1 h';

SELECT store, FLOOR(MIN(sale_time) TO HOUR) AS hour_start, SUM(amount) AS revenue
FROM sales
GROUP BY store;
