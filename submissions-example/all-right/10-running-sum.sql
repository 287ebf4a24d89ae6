SELECT CAST(SUM(s.amount) AS DECIMAL(18, 2)) AS revenue, s.store
FROM sales AS s
GROUP BY s.store;
