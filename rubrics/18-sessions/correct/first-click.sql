WITH visits AS (
  SELECT * FROM SESSION(TABLE clicks PARTITION BY user_id, DESCRIPTOR(click_time), INTERVAL '30' MINUTE)
)
SELECT COUNT(click_time) AS n, MIN(click_time) AS started, user_id
FROM visits
GROUP BY window_start, window_end, user_id;
