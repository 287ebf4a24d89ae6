CREATE TABLE order_counts (
  customer STRING,
  order_count BIGINT,
  PRIMARY KEY (customer) NOT ENFORCED
) WITH (
  'connector' = 'upsert-kafka',
  'topic' = 'order-counts',
  'properties.bootstrap.servers' = 'kafka:9092',
  'key.format' = 'json',
  'value.format' = 'json'
);

INSERT INTO order_counts
WITH counted AS (SELECT customer, COUNT(DISTINCT order_id) AS n FROM open_orders GROUP BY customer)
SELECT CONCAT(customer, ''), n FROM counted;
