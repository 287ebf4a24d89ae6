-- fails: changelog, convergence
-- diagnosis: ttl-forgets-group
-- No TTL is long enough for a count that runs for ever.
SET 'table.exec.state.ttl' = '30 d';

SELECT user_id, COUNT(*) AS n
FROM clicks
GROUP BY user_id;
