-- Valid on Flink, but the reference engine does not reorder joins.
SET 'table.optimizer.join-reorder-enabled' = 'true';

SELECT o.order_id, o.amount * r.rate AS usd
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency;
