-- fails: changelog, state
-- diagnosis: group-by-without-window
CREATE TEMPORARY VIEW priced AS
SELECT COALESCE(c.region, 'unknown') AS region, o.amount * r.rate AS usd, o.order_time
FROM orders AS o
JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency
LEFT JOIN customers FOR SYSTEM_TIME AS OF o.order_time AS c ON o.customer_id = c.customer_id
WHERE o.coupon IS DISTINCT FROM 'STAFF';

SELECT region, FLOOR(order_time TO HOUR) AS hour_start, COUNT(*) AS order_count, SUM(usd) AS usd
FROM priced
GROUP BY region, FLOOR(order_time TO HOUR);
