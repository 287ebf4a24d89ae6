SELECT meter, read_time, CASE WHEN COUNT(*) OVER pair = 2 THEN 2 * kwh - SUM(kwh) OVER pair END AS used
FROM readings
WINDOW pair AS (PARTITION BY meter ORDER BY read_time ROWS BETWEEN 1 PRECEDING AND CURRENT ROW);
