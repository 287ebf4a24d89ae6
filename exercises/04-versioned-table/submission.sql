CREATE TABLE customers (
  customer_id INT,
  address STRING,
  jurisdiction STRING,
  updated_at TIMESTAMP(3)
) WITH (
  'connector' = 'kafka',
  'topic' = 'customers',
  'properties.bootstrap.servers' = 'kafka:9092',
  'scan.startup.mode' = 'earliest-offset',
  'format' = 'json'
);

-- Flink refuses FOR SYSTEM_TIME AS OF on the table above. A regular join does run.
SELECT o.order_id, c.address, c.jurisdiction
FROM orders AS o
LEFT JOIN customers AS c ON o.customer_id = c.customer_id;
