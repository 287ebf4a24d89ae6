-- fails: changelog, convergence
-- diagnosis: where-undoes-outer-join
SELECT o.order_id, o.customer, s.carrier
FROM orders AS o
LEFT JOIN shipments AS s ON o.order_id = s.order_id
WHERE s.status <> 'cancelled';
