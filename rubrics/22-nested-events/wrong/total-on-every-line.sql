-- fails: convergence
-- diagnosis: unnest-repeats-value
SELECT o.order_id, i.sku, i.quantity, JSON_VALUE(o.details, '$.source.channel') AS channel, o.total AS paid
FROM orders o
LEFT JOIN UNNEST(o.items) AS i (sku, quantity) ON TRUE;
