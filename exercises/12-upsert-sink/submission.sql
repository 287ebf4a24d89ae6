-- The counts are right. But where do they go?
SELECT customer, COUNT(*) AS order_count
FROM open_orders
GROUP BY customer;
