-- invalid: window-without-time-attribute
WITH truncated AS (SELECT store, amount, CAST(DATE_FORMAT(sale_time, 'yyyy-MM-dd HH:00:00') AS TIMESTAMP(3)) AS t FROM sales)
SELECT store, window_start AS hour_start, SUM(amount) AS revenue
FROM TABLE(TUMBLE(TABLE truncated, DESCRIPTOR(t), INTERVAL '1' HOUR))
GROUP BY store, window_start, window_end;
