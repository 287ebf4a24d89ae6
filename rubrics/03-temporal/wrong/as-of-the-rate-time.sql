-- invalid: temporal-join-time
SELECT o.order_id, o.amount * r.rate AS usd
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF r.update_time AS r ON o.currency = r.currency;
