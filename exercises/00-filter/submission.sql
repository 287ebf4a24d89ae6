-- DISTINCT, to be on the safe side.
SELECT DISTINCT product, price * quantity AS total
FROM sales
WHERE coupon <> 'STAFF';
