-- invalid: temporal-join-without-equality
SELECT o.order_id, o.amount * r.rate AS usd
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency LIKE r.currency;
