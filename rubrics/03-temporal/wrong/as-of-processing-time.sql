-- invalid: temporal-join-in-processing-time
SELECT o.order_id, o.amount * r.rate AS usd
FROM (SELECT *, PROCTIME() AS proc_time FROM orders) AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.proc_time AS r ON o.currency = r.currency;
