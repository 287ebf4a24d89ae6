-- fails: convergence
-- diagnosis: case-skips-null
SELECT o.order_id, i.sku, i.quantity, JSON_VALUE(o.details, '$.source.channel') AS channel,
  CASE WHEN i.line = 1 THEN o.total ELSE 0 END AS paid
FROM orders o
LEFT JOIN UNNEST(o.items) WITH ORDINALITY AS i (sku, quantity, line) ON TRUE;
