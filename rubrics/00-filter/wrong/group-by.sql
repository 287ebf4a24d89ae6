-- fails: changelog, convergence
-- diagnosis: needless-group-by
SELECT product, SUM(price * quantity) AS total
FROM sales
WHERE coupon IS DISTINCT FROM 'STAFF'
GROUP BY product;
