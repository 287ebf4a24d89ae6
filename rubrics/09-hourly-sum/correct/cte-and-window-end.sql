WITH hours AS (
  SELECT * FROM TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '60' MINUTE)
)
SELECT CAST(SUM(amount) AS DECIMAL(18, 2)) AS revenue, window_end - INTERVAL '1' HOUR AS hour_start, store
FROM hours
GROUP BY window_end, window_start, store;
