-- fails: changelog, convergence
-- diagnosis: grain-too-fine
SELECT user_id, COUNT(*) AS n
FROM clicks
GROUP BY user_id, page;
