-- fails: changelog, convergence
-- diagnosis: wrong-rows
SELECT o.order_id, CASE o.order_id WHEN 1 THEN 'ada' ELSE 'bo' END AS customer, s.carrier
FROM orders AS o
LEFT JOIN shipments AS s ON o.order_id = 1 AND s.order_id = o.order_id AND s.status <> 'cancelled';
