-- One line for each item. Does `paid` add up to what the shop was paid?
SELECT o.order_id, i.sku, i.quantity, JSON_VALUE(o.details, '$.source.channel') AS channel, o.total AS paid
FROM orders o
CROSS JOIN UNNEST(o.items) AS i (sku, quantity);
