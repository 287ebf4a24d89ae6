-- fails: changelog, convergence
-- diagnosis: where-after-outer-join
SELECT o.order_id, o.customer, s.carrier
FROM orders AS o
LEFT JOIN shipments AS s ON o.order_id = s.order_id
WHERE s.status IS NULL OR s.status <> 'cancelled';
