-- The batch model, with its SCD2 joins made plain ones.
SELECT COALESCE(c.region, 'unknown') AS region, FLOOR(o.order_time TO HOUR) AS hour_start,
  COUNT(*) AS order_count, SUM(o.amount * r.rate) AS usd
FROM orders AS o
JOIN rates AS r ON o.currency = r.currency
LEFT JOIN customers AS c ON o.customer_id = c.customer_id
WHERE o.coupon IS DISTINCT FROM 'STAFF'
GROUP BY COALESCE(c.region, 'unknown'), FLOOR(o.order_time TO HOUR);
