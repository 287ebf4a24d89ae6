SELECT o.order_id, i.sku, i.quantity, JSON_VALUE(o.details, '$.source.channel') AS channel,
  CASE WHEN i.line > 1 THEN 0 ELSE o.total END AS paid
FROM orders o
LEFT JOIN UNNEST(o.items) WITH ORDINALITY AS i (sku, quantity, line) ON TRUE;
