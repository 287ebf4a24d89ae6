-- fails: convergence
-- diagnosis: rounded-value
SELECT o.order_id, ROUND(o.amount * r.rate, 2) AS usd
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency;
