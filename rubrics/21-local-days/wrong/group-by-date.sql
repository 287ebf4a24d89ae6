-- fails: changelog
-- diagnosis: group-by-without-window
SET 'table.local-time-zone' = 'Europe/Berlin';

SELECT CAST(sale_time AS DATE) AS business_day, SUM(cents) AS takings
FROM sales
GROUP BY CAST(sale_time AS DATE);
