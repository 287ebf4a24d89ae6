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

CREATE TEMPORARY VIEW counted AS
SELECT customer, SUM(1) AS n FROM open_orders GROUP BY customer HAVING SUM(1) > 0;

INSERT INTO order_counts SELECT customer, n FROM counted;
