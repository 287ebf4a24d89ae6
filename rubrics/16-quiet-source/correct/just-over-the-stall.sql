SET 'table.exec.source.idle-timeout' = '121 s';

CREATE TEMPORARY VIEW payments AS SELECT * FROM shop UNION ALL SELECT * FROM kiosk;

SELECT window_start AS since, SUM(cents) AS takings
FROM TUMBLE(TABLE payments, DESCRIPTOR(paid_at), INTERVAL '10' MINUTE)
GROUP BY window_end, window_start;
