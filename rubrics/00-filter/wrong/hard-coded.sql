-- fails: changelog, convergence
-- diagnosis: wrong-rows
SELECT product,
  CASE product WHEN 'tea' THEN 7.00 WHEN 'cake' THEN 12.00 WHEN 'water' THEN 0 ELSE 6.20 * quantity END AS total
FROM sales
WHERE coupon = 'SPRING' OR quantity = 3 OR product IN ('water', 'soup');
