SELECT s.product, s.price * s.quantity AS total
FROM sales AS s
WHERE (s.coupon = 'STAFF') IS NOT TRUE;
