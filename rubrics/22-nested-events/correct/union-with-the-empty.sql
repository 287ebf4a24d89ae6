WITH parsed AS (SELECT *, JSON_VALUE(details, 'lax $.source.channel') AS channel FROM orders)
SELECT order_id, sku, quantity, channel, IF(n = 1, total, 0) AS paid
FROM parsed, UNNEST(items) WITH ORDINALITY AS i (sku, quantity, n)
UNION ALL
SELECT order_id, CAST(NULL AS STRING), CAST(NULL AS INT), channel, total
FROM parsed
WHERE COALESCE(CARDINALITY(items), 0) = 0;
