SELECT user_id, COUNT(*) AS n
FROM clicks
GROUP BY user_id;
