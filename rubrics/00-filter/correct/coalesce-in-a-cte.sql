WITH cleaned AS (
  SELECT product, quantity * price AS total, COALESCE(coupon, 'none') AS coupon FROM sales
)
SELECT CAST(total AS DECIMAL(18, 2)) AS total, product FROM cleaned WHERE coupon NOT IN ('STAFF');
