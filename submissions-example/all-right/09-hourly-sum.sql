SELECT store, TUMBLE_START(sale_time, INTERVAL '1' HOUR) AS hour_start, SUM(amount) AS revenue
FROM sales
GROUP BY TUMBLE(sale_time, INTERVAL '1' HOUR), store;
