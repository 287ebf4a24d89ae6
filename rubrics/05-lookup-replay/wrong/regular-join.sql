-- fails: changelog, convergence
-- diagnosis: regular-join-reads-latest
SELECT o.order_id, o.quantity * p.price AS total
FROM orders AS o
LEFT JOIN product_changes AS p ON o.product_id = p.product_id;
