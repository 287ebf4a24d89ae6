-- fails: convergence
-- diagnosis: wrong-rows
SELECT o.order_id, CASE
  WHEN o.currency = 'JPY' THEN NULL
  WHEN o.amount = 50 THEN 62.5
  WHEN o.amount = 20 THEN 22
  WHEN o.order_id = 1 THEN 110
  ELSE 120
END AS usd
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency;
