-- fails: convergence
-- diagnosis: wrong-rows
SET 'table.exec.source.idle-timeout' = '3 min';

WITH payments AS (SELECT * FROM shop UNION ALL SELECT * FROM kiosk)
SELECT window_start AS since, SUM(cents) AS takings
FROM TABLE(TUMBLE(TABLE payments, DESCRIPTOR(paid_at), INTERVAL '10' MINUTE))
WHERE cents < 50 OR MOD(cents, 50) = 0
GROUP BY window_start, window_end;
