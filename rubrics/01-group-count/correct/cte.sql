WITH users AS (SELECT user_id FROM clicks)
SELECT user_id, COUNT(user_id) AS n
FROM users
GROUP BY user_id;
