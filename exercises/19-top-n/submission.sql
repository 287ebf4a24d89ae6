-- The batch model, word for word: a leaderboard for each hour.
WITH totals AS (
  SELECT FLOOR(sale_time TO HOUR) AS hour_start, product_id, SUM(quantity) AS units
  FROM sales
  GROUP BY FLOOR(sale_time TO HOUR), product_id
)
SELECT hour_start, product_id, units, place
FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY hour_start ORDER BY units DESC, product_id) AS place
  FROM totals
)
WHERE place <= 3;
