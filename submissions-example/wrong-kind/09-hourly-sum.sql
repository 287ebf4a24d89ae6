SELECT store, FLOOR(sale_time TO HOUR) AS hour_start, SUM(amount) AS revenue
FROM sales
GROUP BY store, FLOOR(sale_time TO HOUR);
