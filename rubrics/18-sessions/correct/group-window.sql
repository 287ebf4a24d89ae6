SELECT user_id, SESSION_START(click_time, INTERVAL '30' MINUTE) AS started, COUNT(*) AS n
FROM clicks
GROUP BY user_id, SESSION(click_time, INTERVAL '30' MINUTE);
