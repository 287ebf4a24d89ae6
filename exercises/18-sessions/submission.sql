-- A first attempt: call each half hour a visit.
SELECT user_id, MIN(click_time) AS started, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(click_time), INTERVAL '30' MINUTE))
GROUP BY user_id, window_start, window_end;
