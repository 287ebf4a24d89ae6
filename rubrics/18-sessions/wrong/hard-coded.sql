-- fails: convergence
-- diagnosis: wrong-rows
SELECT user_id, window_start AS started, COUNT(*) AS n
FROM TABLE(SESSION(TABLE clicks PARTITION BY user_id, DESCRIPTOR(click_time), INTERVAL '30' MINUTE))
GROUP BY user_id, window_start, window_end
HAVING user_id IN ('ada', 'bo', 'dee', 'eve');
