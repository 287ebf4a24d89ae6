SELECT customer, COUNT(*) AS order_count
FROM open_orders
GROUP BY customer;
