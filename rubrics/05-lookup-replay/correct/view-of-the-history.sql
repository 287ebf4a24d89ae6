CREATE TEMPORARY VIEW prices AS
SELECT product_id, price AS unit_price, changed_at FROM product_changes;

SELECT o.order_id, o.quantity * p.unit_price AS total
FROM orders AS o
LEFT JOIN prices FOR SYSTEM_TIME AS OF o.order_time AS p ON o.product_id = p.product_id;
