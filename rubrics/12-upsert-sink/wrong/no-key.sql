-- invalid: upsert-table-without-key
CREATE TABLE order_counts (
  customer STRING,
  order_count BIGINT
) WITH (
  'connector' = 'upsert-kafka',
  'topic' = 'order-counts',
  'properties.bootstrap.servers' = 'kafka:9092',
  'key.format' = 'json',
  'value.format' = 'json'
);

INSERT INTO order_counts
SELECT customer, COUNT(*) AS order_count
FROM open_orders
GROUP BY customer;
