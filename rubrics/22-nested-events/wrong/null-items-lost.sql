-- fails: changelog, convergence
-- diagnosis: comparison-drops-nulls
SELECT o.order_id, i.sku, i.quantity, JSON_VALUE(o.details, '$.source.channel') AS channel,
  CASE WHEN i.line = 1 THEN o.total ELSE 0 END AS paid
FROM orders o
CROSS JOIN UNNEST(o.items) WITH ORDINALITY AS i (sku, quantity, line)
UNION ALL
SELECT order_id, CAST(NULL AS STRING), CAST(NULL AS INT), JSON_VALUE(details, '$.source.channel'), total
FROM orders
WHERE CARDINALITY(items) = 0;
