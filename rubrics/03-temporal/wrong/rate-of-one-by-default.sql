-- fails: convergence
-- diagnosis: default-for-null
SELECT o.order_id, o.amount * COALESCE(r.rate, 1) AS usd
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency;
