SELECT COALESCE(c.region, 'unknown') AS region, TUMBLE_START(o.order_time, INTERVAL '1' HOUR) AS hour_start,
  COUNT(*) AS order_count, SUM(o.amount * r.rate) AS usd
FROM orders AS o
JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency
LEFT JOIN customers FOR SYSTEM_TIME AS OF o.order_time AS c ON o.customer_id = c.customer_id
WHERE COALESCE(o.coupon, '') <> 'STAFF'
GROUP BY COALESCE(c.region, 'unknown'), TUMBLE(o.order_time, INTERVAL '1' HOUR);
