SELECT product, price * quantity AS total
FROM sales
WHERE coupon IS NULL OR coupon <> 'STAFF';
