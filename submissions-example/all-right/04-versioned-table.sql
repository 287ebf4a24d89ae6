CREATE TABLE customers (
  customer_id INT,
  address STRING,
  jurisdiction STRING,
  updated_at TIMESTAMP(3),
  WATERMARK FOR updated_at AS updated_at - INTERVAL '5' MINUTE
) WITH (
  'connector' = 'kafka',
  'topic' = 'customers',
  'properties.bootstrap.servers' = 'kafka:9092',
  'scan.startup.mode' = 'earliest-offset',
  'format' = 'json'
);

CREATE TEMPORARY VIEW latest AS
SELECT customer_id, address, jurisdiction, updated_at
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY customer_id ORDER BY updated_at DESC) AS n FROM customers)
WHERE n = 1;

SELECT o.order_id, c.address, c.jurisdiction
FROM orders AS o
LEFT JOIN latest FOR SYSTEM_TIME AS OF o.order_time AS c ON o.customer_id = c.customer_id;
