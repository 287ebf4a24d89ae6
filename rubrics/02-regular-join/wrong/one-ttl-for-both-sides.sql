-- fails: changelog, convergence
-- diagnosis: ttl-evicts-needed-row
SET 'table.exec.state.ttl' = '1 d';

SELECT o.order_id, o.customer, s.carrier
FROM orders AS o
LEFT JOIN shipments AS s ON o.order_id = s.order_id AND s.status <> 'cancelled';
