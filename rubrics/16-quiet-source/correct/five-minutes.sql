SET 'table.exec.source.idle-timeout' = '5 min';

SELECT TUMBLE_START(paid_at, INTERVAL '10' MINUTE) AS since, SUM(cents) AS takings
FROM (SELECT cents, paid_at FROM kiosk UNION ALL SELECT cents, paid_at FROM shop)
GROUP BY TUMBLE(paid_at, INTERVAL '10' MINUTE);
