-- fails: changelog, convergence
-- diagnosis: needless-group-by
SELECT o.order_id, MAX(o.amount * r.rate) AS usd
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency
GROUP BY o.order_id;
