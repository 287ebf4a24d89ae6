SELECT SUM(1) AS n, c.user_id
FROM clicks AS c
GROUP BY c.user_id;
