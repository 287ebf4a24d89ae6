CREATE TEMPORARY VIEW placed AS
SELECT order_id, currency AS code, amount, order_time AS placed_at FROM orders;

SELECT p.order_id, p.amount * r.rate AS usd
FROM placed AS p
LEFT JOIN rates FOR SYSTEM_TIME AS OF p.placed_at AS r ON p.code = r.currency;
