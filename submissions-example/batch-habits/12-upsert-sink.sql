CREATE TABLE order_counts (
  customer STRING,
  order_count BIGINT
) WITH (
  'connector' = 'kafka',
  'topic' = 'order-counts',
  'properties.bootstrap.servers' = 'kafka:9092',
  'format' = 'json'
);

INSERT INTO order_counts
SELECT customer, COUNT(*) AS order_count
FROM open_orders
GROUP BY customer;
