SELECT window_start AS hour_start, product_id, -shortfall AS units, place
FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY shortfall, product_id) AS place
  FROM (
    SELECT window_start, window_end, product_id, SUM(-quantity) AS shortfall
    FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' HOUR))
    GROUP BY window_start, window_end, product_id
  )
)
WHERE place BETWEEN 1 AND 3;
