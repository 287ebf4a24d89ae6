-- invalid: reserved-word
SELECT store, window_start AS hour, SUM(amount) AS revenue
FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' HOUR))
GROUP BY store, window_start, window_end;
