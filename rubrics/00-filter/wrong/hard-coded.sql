-- fails: changelog, convergence
-- diagnosis: wrong-rows
SELECT product, CASE product WHEN 'tea' THEN 7.00 ELSE 12.00 END AS total
FROM sales
WHERE coupon = 'SPRING' OR quantity = 3;
