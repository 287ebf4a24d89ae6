-- fails: changelog, convergence
-- diagnosis: wrong-kind-of-window
SELECT user_id, window_start AS started, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(click_time), INTERVAL '1' HOUR))
GROUP BY user_id, window_start, window_end;
