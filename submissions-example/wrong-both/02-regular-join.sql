SELECT o.order_id, o.customer, s.carrier
FROM orders AS o
JOIN shipments AS s ON o.order_id = s.order_id AND s.status <> 'cancelled';
