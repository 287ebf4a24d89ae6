-- fails: changelog, state
-- diagnosis: window-before-join
SELECT COALESCE(c.region, 'unknown') AS region, o.window_start AS hour_start,
  COUNT(*) AS order_count, SUM(o.amount * r.rate) AS usd
FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(order_time), INTERVAL '1' HOUR)) AS o
JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency
LEFT JOIN customers FOR SYSTEM_TIME AS OF o.order_time AS c ON o.customer_id = c.customer_id
WHERE o.coupon IS DISTINCT FROM 'STAFF'
GROUP BY COALESCE(c.region, 'unknown'), o.window_start, o.window_end;
