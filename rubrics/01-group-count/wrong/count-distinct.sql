-- fails: changelog, convergence
-- diagnosis: distinct-aggregate
SELECT user_id, COUNT(DISTINCT click_time) AS n
FROM clicks
GROUP BY user_id;
