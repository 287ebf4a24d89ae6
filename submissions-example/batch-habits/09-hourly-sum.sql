SELECT store, DATE_TRUNC('hour', sale_time) AS hour_start, SUM(amount) AS revenue
FROM sales
GROUP BY store, DATE_TRUNC('hour', sale_time);
