-- fails: convergence
-- diagnosis: ttl-evicts-needed-row
-- A rate is evicted while it is still in force.
SET 'table.exec.state.ttl' = '1 d';

SELECT o.order_id, o.amount * r.rate AS usd
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency;
