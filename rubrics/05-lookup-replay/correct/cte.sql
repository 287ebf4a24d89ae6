WITH placed AS (SELECT order_id, product_id, quantity, order_time FROM orders),
priced AS (
  SELECT o.order_id, o.quantity, p.price
  FROM placed AS o
  LEFT JOIN product_changes FOR SYSTEM_TIME AS OF o.order_time AS p ON o.product_id = p.product_id
)
SELECT order_id, quantity * price AS total FROM priced;
