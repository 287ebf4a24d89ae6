-- fails: changelog, convergence
-- diagnosis: fixed-offset-for-time-zone
SELECT CAST(window_start + INTERVAL '1' HOUR AS DATE) AS business_day, SUM(cents) AS takings
FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' DAY, INTERVAL '-1' HOUR))
GROUP BY window_start, window_end;
