SELECT s.carrier, o.customer, o.order_id
FROM shipments AS s
RIGHT JOIN orders AS o ON s.order_id = o.order_id AND NOT s.status = 'cancelled';
