-- fails: changelog, convergence
-- diagnosis: fixed-offset-for-time-zone
SET 'table.local-time-zone' = 'GMT+01:00';

SELECT CAST(window_start AS DATE) AS business_day, SUM(cents) AS takings
FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' DAY))
GROUP BY window_start, window_end;
