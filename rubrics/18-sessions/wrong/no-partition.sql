-- fails: changelog, convergence
-- diagnosis: session-without-partition
SELECT user_id, window_start AS started, COUNT(*) AS n
FROM TABLE(SESSION(TABLE clicks, DESCRIPTOR(click_time), INTERVAL '30' MINUTE))
GROUP BY user_id, window_start, window_end;
