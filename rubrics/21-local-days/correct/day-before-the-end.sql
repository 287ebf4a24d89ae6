SET 'table.local-time-zone' = 'Europe/Berlin';

WITH days AS (SELECT * FROM TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '24' HOUR))
SELECT SUM(cents) AS takings, CAST(window_end - INTERVAL '1' DAY AS DATE) AS business_day
FROM days
GROUP BY window_start, window_end;
