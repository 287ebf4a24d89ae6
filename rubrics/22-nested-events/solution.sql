-- Flink 2.2.0 crashes on a LEFT JOIN UNNEST … WITH ORDINALITY, so the orders with no items get a query of their own.
SELECT o.order_id, i.sku, i.quantity, JSON_VALUE(o.details, '$.source.channel') AS channel,
  CASE WHEN i.line = 1 THEN o.total ELSE 0 END AS paid
FROM orders o
CROSS JOIN UNNEST(o.items) WITH ORDINALITY AS i (sku, quantity, line)
UNION ALL
SELECT order_id, CAST(NULL AS STRING), CAST(NULL AS INT), JSON_VALUE(details, '$.source.channel'), total
FROM orders
WHERE items IS NULL OR CARDINALITY(items) = 0;
