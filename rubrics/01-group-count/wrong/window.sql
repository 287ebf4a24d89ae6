-- fails: changelog, convergence
-- diagnosis: window-for-running-total
SELECT user_id, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(click_time), INTERVAL '1' HOUR))
GROUP BY user_id, window_start, window_end;
