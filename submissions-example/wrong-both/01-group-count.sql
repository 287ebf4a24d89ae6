SELECT user_id, COUNT(*) OVER (PARTITION BY user_id ORDER BY click_time) AS n
FROM clicks;
