-- Valid on Flink, but the reference engine has no MATCH_RECOGNIZE.
CREATE TEMPORARY VIEW priced AS
SELECT o.order_id, o.amount * r.rate AS dollars, o.order_time
FROM orders AS o
LEFT JOIN rates FOR SYSTEM_TIME AS OF o.order_time AS r ON o.currency = r.currency;

SELECT order_id, usd
FROM priced
MATCH_RECOGNIZE (
  PARTITION BY order_id
  ORDER BY order_time
  MEASURES placed.dollars AS usd
  PATTERN (placed)
  DEFINE placed AS TRUE
);
