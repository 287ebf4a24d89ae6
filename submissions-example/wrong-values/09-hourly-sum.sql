SELECT store, window_end AS hour_start, SUM(amount) AS revenue
FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' HOUR))
GROUP BY store, window_start, window_end;
