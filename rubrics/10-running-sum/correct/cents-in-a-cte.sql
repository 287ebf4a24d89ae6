WITH cents AS (SELECT store, CAST(amount * 100 AS BIGINT) AS cents FROM sales)
SELECT store, SUM(cents) * 0.01 AS revenue
FROM cents
GROUP BY store;
