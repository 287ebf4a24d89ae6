CREATE TEMPORARY VIEW enriched AS
SELECT o.order_id, o.amount, o.coupon, o.order_time, r.rate, IFNULL(c.region, 'unknown') AS region
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency
LEFT JOIN customers FOR SYSTEM_TIME AS OF o.order_time AS c ON o.customer_id = c.customer_id;

SELECT region, window_start AS hour_start, COUNT(order_id) AS order_count, SUM(rate * amount) AS usd
FROM TABLE(TUMBLE(TABLE enriched, DESCRIPTOR(order_time), INTERVAL '1' HOUR))
WHERE rate IS NOT NULL AND coupon IS DISTINCT FROM 'STAFF'
GROUP BY region, window_start, window_end;
