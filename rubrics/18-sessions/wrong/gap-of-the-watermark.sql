-- fails: changelog, convergence
-- diagnosis: wrong-window-size
SELECT user_id, window_start AS started, COUNT(*) AS n
FROM TABLE(SESSION(TABLE clicks PARTITION BY user_id, DESCRIPTOR(click_time), INTERVAL '20' MINUTE))
GROUP BY user_id, window_start, window_end;
