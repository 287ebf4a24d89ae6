CREATE TEMPORARY VIEW totals AS
SELECT store, COUNT(*) AS sales_count, COALESCE(SUM(amount), 0) AS revenue FROM sales GROUP BY store;

SELECT store, revenue FROM totals;
