-- invalid: lookup-join-in-event-time
SELECT o.order_id, o.quantity * p.price AS total
FROM orders AS o
LEFT JOIN products FOR SYSTEM_TIME AS OF o.order_time AS p ON o.product_id = p.product_id;
