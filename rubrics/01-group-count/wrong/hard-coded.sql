-- fails: convergence
-- diagnosis: wrong-rows
SELECT user_id, CASE WHEN COUNT(*) = 1 THEN 1 ELSE 2 END AS n
FROM clicks
GROUP BY user_id;
