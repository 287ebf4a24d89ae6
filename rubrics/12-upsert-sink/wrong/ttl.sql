-- fails: changelog, convergence
-- diagnosis: ttl-forgets-group
-- A count starts again while its orders are still open.
SET 'table.exec.state.ttl' = '7 d';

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
SELECT customer, COUNT(*) AS order_count
FROM open_orders
GROUP BY customer;
