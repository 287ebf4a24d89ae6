WITH live AS (SELECT order_id, carrier FROM shipments WHERE status IN ('booked', 'sent'))
SELECT orders.order_id, customer, carrier
FROM orders
LEFT JOIN live ON orders.order_id = live.order_id;
