-- fails: changelog, convergence
-- diagnosis: running-top-n
WITH totals AS (
  SELECT window_start, window_end, product_id, SUM(quantity) AS units
  FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' HOUR))
  GROUP BY window_start, window_end, product_id
)
SELECT window_start AS hour_start, product_id, units, place
FROM (
  SELECT *, ROW_NUMBER() OVER (ORDER BY units DESC, product_id) AS place
  FROM totals
)
WHERE place <= 3;
