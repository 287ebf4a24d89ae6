SELECT store, SUM(amount) AS revenue
FROM sales
GROUP BY store;
