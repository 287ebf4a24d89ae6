WITH kept AS (
  SELECT * FROM orders WHERE coupon IS NULL OR coupon <> 'STAFF'
), located AS (
  SELECT o.currency, o.amount, o.order_time, COALESCE(c.region, 'unknown') AS region
  FROM kept AS o
  LEFT JOIN customers FOR SYSTEM_TIME AS OF o.order_time AS c ON o.customer_id = c.customer_id
), priced AS (
  SELECT o.region, o.amount, r.rate, o.order_time
  FROM located AS o
  JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency
)
SELECT region, window_start AS hour_start, COUNT(*) AS order_count,
  CAST(SUM(amount * rate) AS DECIMAL(18, 6)) AS usd
FROM TABLE(TUMBLE(TABLE priced, DESCRIPTOR(order_time), INTERVAL '60' MINUTE))
GROUP BY window_start, window_end, region;
