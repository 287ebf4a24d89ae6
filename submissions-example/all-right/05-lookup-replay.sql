SELECT CAST(price * quantity AS DECIMAL(18, 2)) AS total, order_id
FROM orders
LEFT JOIN product_changes FOR SYSTEM_TIME AS OF orders.order_time ON product_changes.product_id = orders.product_id;
