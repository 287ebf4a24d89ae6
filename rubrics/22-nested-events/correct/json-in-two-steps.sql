SELECT order_id, code AS sku, n AS quantity, JSON_VALUE(JSON_QUERY(details, '$.source'), '$.channel') AS channel,
  CASE COALESCE(line, 1) WHEN 1 THEN total ELSE 0 END AS paid
FROM orders
LEFT JOIN UNNEST(items) WITH ORDINALITY AS lines (code, n, line) ON TRUE;
