-- fails: changelog, convergence
-- diagnosis: count-skips-nulls
SELECT user_id, COUNT(page) AS n
FROM clicks
GROUP BY user_id;
