CREATE TABLE counts (
  order_count BIGINT,
  customer STRING PRIMARY KEY NOT ENFORCED
) WITH (
  'connector' = 'upsert-kafka',
  'topic' = 'order-counts',
  'properties.bootstrap.servers' = 'kafka:9092',
  'key.format' = 'json',
  'value.format' = 'json'
);

INSERT INTO counts (customer, order_count)
SELECT customer, COUNT(order_id) FROM open_orders GROUP BY customer;
