-- fails: changelog, convergence
-- diagnosis: comparison-drops-nulls
SELECT product, price * quantity AS total
FROM sales
WHERE coupon <> 'STAFF';
