-- invalid: double-colon-cast
SELECT product, (price * quantity)::DECIMAL(18, 2) AS total
FROM sales
WHERE coupon IS DISTINCT FROM 'STAFF';
