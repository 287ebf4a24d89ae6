CREATE TEMPORARY VIEW quarter_hours AS
SELECT store, window_time AS quarter_time, SUM(amount) AS amount
FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '15' MINUTE))
GROUP BY store, window_start, window_end, window_time;

SELECT store, window_start AS hour_start, SUM(amount) AS revenue
FROM TABLE(TUMBLE(TABLE quarter_hours, DESCRIPTOR(quarter_time), INTERVAL '1' HOUR))
GROUP BY store, window_start, window_end;
