-- fails: changelog, convergence
-- diagnosis: idle-timeout-too-short
SET 'table.exec.source.idle-timeout' = '10 s';

WITH payments AS (SELECT * FROM shop UNION ALL SELECT * FROM kiosk)
SELECT window_start AS since, SUM(cents) AS takings
FROM TABLE(TUMBLE(TABLE payments, DESCRIPTOR(paid_at), INTERVAL '10' MINUTE))
GROUP BY window_start, window_end;
