CREATE TEMPORARY VIEW totals AS
SELECT window_start AS hour_start, window_end AS hour_end, product_id, SUM(quantity) AS units
FROM TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '60' MINUTE)
GROUP BY product_id, window_start, window_end;

SELECT hour_start, product_id, units,
  ROW_NUMBER() OVER (PARTITION BY hour_end, hour_start ORDER BY units DESC, product_id ASC) AS place
FROM totals
QUALIFY place < 4;
