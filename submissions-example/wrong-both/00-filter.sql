SELECT DISTINCT product, price * quantity AS total
FROM sales
WHERE coupon IS DISTINCT FROM 'STAFF';
