WITH priced AS (
  SELECT o.*, r.rate
  FROM orders AS o
  LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency
)
SELECT order_id, CASE WHEN rate IS NULL THEN NULL ELSE amount * rate END AS usd
FROM priced;
