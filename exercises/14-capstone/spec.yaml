# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Hourly revenue in dollars, by region

tables:
  orders:
    columns:
      order_id: INT NOT NULL
      customer_id: INT NOT NULL
      currency: STRING NOT NULL
      amount: DECIMAL(10, 2) NOT NULL
      coupon: STRING
      order_time: TIMESTAMP(3)
    watermark: { column: order_time, delay: 10min }
  rates:
    source: upsert
    columns:
      currency: STRING
      rate: DECIMAL(10, 4)
      update_time: TIMESTAMP(3)
    primaryKey: [currency]
    watermark: { column: update_time, delay: 0s }
  customers:
    source: upsert
    columns:
      customer_id: INT
      region: STRING
      updated_at: TIMESTAMP(3)
    primaryKey: [customer_id]
    watermark: { column: updated_at, delay: 0s }

output:
  mode: append
  columns:
    region: STRING
    hour_start: TIMESTAMP(3)
    order_count: BIGINT
    usd: DECIMAL(18, 6)

batch: |
  SELECT coalesce(c.region, 'unknown') AS region, date_trunc('hour', o.order_time) AS hour_start,
    count(*) AS order_count, sum(o.amount * r.rate) AS usd
  FROM orders o
  JOIN rates_versions r ON o.currency = r.currency
    AND o.order_time >= r._valid_from AND (r._valid_to IS NULL OR o.order_time < r._valid_to)
  LEFT JOIN customers_versions c ON o.customer_id = c.customer_id
    AND o.order_time >= c._valid_from AND (c._valid_to IS NULL OR o.order_time < c._valid_to)
  WHERE o.coupon IS DISTINCT FROM 'STAFF'
  GROUP BY 1, 2

state: { clock: frozen }

scenarios:
  - name: a rate changes and a customer moves
    events:
      - { table: rates, row: [EUR, 1.10, "2024-03-01 08:00:00"] }
      - { table: customers, row: [7, north, "2024-03-01 08:00:00"] }
      - { table: orders, row: [1, 7, EUR, 100.00, SPRING, "2024-03-01 09:10:00"] }
      - { table: rates, kind: +U, row: [EUR, 1.20, "2024-03-01 09:30:00"] }
      - { table: orders, row: [2, 7, EUR, 100.00, SPRING, "2024-03-01 09:30:00"] }
      - { table: customers, kind: +U, row: [7, south, "2024-03-01 10:00:00"] }
      - { table: orders, row: [3, 7, EUR, 50.00, SPRING, "2024-03-01 10:15:00"] }
      - { table: rates, kind: +U, row: [EUR, 1.30, "2024-03-01 10:30:00"], emits: [+I] }
    atEnd: [+I]

  - name: a guest, the staff and a currency with no rate
    events:
      - { table: rates, row: [EUR, 1.10, "2024-03-01 08:00:00"] }
      - { table: customers, row: [7, north, "2024-03-01 08:00:00"] }
      - { table: orders, row: [1, 9, EUR, 20.00, SPRING, "2024-03-01 09:05:00"] }
      - { table: orders, row: [2, 7, EUR, 30.00, STAFF, "2024-03-01 09:10:00"] }
      - { table: orders, row: [3, 7, JPY, 900.00, SPRING, "2024-03-01 09:15:00"] }
      - { table: orders, row: [4, 7, EUR, 40.00, SPRING, "2024-03-01 09:20:00"] }
    atEnd: [+I, +I]

  - name: two equal orders with no coupon
    events:
      - { table: rates, row: [EUR, 1.10, "2024-03-01 08:00:00"] }
      - { table: customers, row: [7, north, "2024-03-01 08:00:00"] }
      - { table: orders, row: [1, 7, EUR, 10.00, null, "2024-03-01 09:05:00"] }
      - { table: orders, row: [2, 7, EUR, 10.00, null, "2024-03-01 09:05:00"] }
    atEnd: [+I]

  - name: a rate and a region hold for a hundred days
    events:
      - { table: rates, row: [EUR, 1.10, "2024-03-01 08:00:00"] }
      - { table: customers, row: [7, north, "2024-03-01 08:00:00"] }
      - { wait: 100d }
      - { table: orders, row: [1, 7, EUR, 10.00, staff, "2024-06-09 09:05:00"] }
    atEnd: [+I]

generate:
  gaps: [1h]
  typical: { waits: [] }
  tables:
    orders:
      weight: 2
      columns:
        order_id: { unique: true, rising: false }
        customer_id: { typical: [7, 8, 9, 10] }
        currency: { typical: [EUR, GBP, JPY] }
        amount: { typical: { range: [1, 900] } }
        coupon: { typical: { values: [STAFF, SPRING, WELCOME], nulls: true } }
    rates:
      deletes: false
      columns:
        currency: { typical: [EUR, GBP] }
        rate: { nulls: false, typical: { range: [0.5, 2] } }
    customers:
      deletes: false
      columns:
        customer_id: { typical: [7, 8, 9] }
        region: { nulls: false, typical: [north, south, west] }
