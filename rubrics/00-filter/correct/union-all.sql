SELECT product, price * quantity AS total FROM sales WHERE coupon IS NULL
UNION ALL
SELECT product, price * quantity AS total FROM sales WHERE coupon <> 'STAFF';
