CREATE TEMPORARY VIEW live AS SELECT * FROM shipments WHERE status <> 'cancelled';

SELECT o.order_id, o.customer, l.carrier FROM orders AS o JOIN live AS l ON o.order_id = l.order_id
UNION ALL
SELECT o.order_id, o.customer, CAST(NULL AS STRING) FROM orders AS o
WHERE NOT EXISTS (SELECT 1 FROM live AS l WHERE l.order_id = o.order_id);
