-- fails: changelog, convergence
-- diagnosis: ttl-forgets-group
SET 'table.exec.state.ttl' = '1 h';

SELECT store, SUM(amount) AS revenue
FROM sales
GROUP BY store;
