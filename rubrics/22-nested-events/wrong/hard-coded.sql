-- fails: convergence
-- diagnosis: wrong-rows
SELECT o.order_id, i.sku, i.quantity, CASE o.order_id WHEN 1 THEN 'web' WHEN 2 THEN 'app' END AS channel,
  CASE WHEN i.line > 1 THEN 0 ELSE o.total END AS paid
FROM orders o
LEFT JOIN UNNEST(o.items) WITH ORDINALITY AS i (sku, quantity, line) ON TRUE;
