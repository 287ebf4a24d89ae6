-- fails: convergence
-- diagnosis: ttl-evicts-needed-row
-- Right in a replay, and wrong live: a price is evicted while it is still in force.
SET 'table.exec.state.ttl' = '1 d';

SELECT o.order_id, o.quantity * p.price AS total
FROM orders AS o
LEFT JOIN product_changes FOR SYSTEM_TIME AS OF o.order_time AS p ON o.product_id = p.product_id;
