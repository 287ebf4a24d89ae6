-- fails: changelog, convergence
-- diagnosis: ttl-evicts-needed-row
-- A rate is evicted while it is still in force.
SET 'table.exec.state.ttl' = '1 d';

CREATE TEMPORARY VIEW priced AS
SELECT COALESCE(c.region, 'unknown') AS region, o.amount * r.rate AS usd, o.order_time
FROM orders AS o
JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency
LEFT JOIN customers FOR SYSTEM_TIME AS OF o.order_time AS c ON o.customer_id = c.customer_id
WHERE o.coupon IS DISTINCT FROM 'STAFF';

SELECT region, window_start AS hour_start, COUNT(*) AS order_count, SUM(usd) AS usd
FROM TABLE(TUMBLE(TABLE priced, DESCRIPTOR(order_time), INTERVAL '1' HOUR))
GROUP BY region, window_start, window_end;
