# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Convert each order at the rate in force when it was placed
accepts: [sql, ts]

tables:
  orders:
    columns:
      order_id: INT
      currency: STRING
      amount: DECIMAL(10, 2)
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

output:
  mode: append
  columns:
    order_id: INT
    usd: DECIMAL(18, 6)

batch: |
  SELECT o.order_id, o.amount * r.rate AS usd
  FROM orders o
  LEFT JOIN rates_versions r ON o.currency = r.currency
    AND o.order_time >= r._valid_from AND (r._valid_to IS NULL OR o.order_time < r._valid_to)

scenarios:
  - name: the rate changes between two orders
    events:
      - { table: rates, row: [EUR, 1.10, "2024-03-01 09:00:00"] }
      - { table: orders, row: [1, EUR, 100.00, "2024-03-01 09:30:00"] }
      - { table: rates, kind: +U, row: [EUR, 1.20, "2024-03-01 10:00:00"] }
      - { table: orders, row: [2, EUR, 100.00, "2024-03-01 10:00:00"] }
    kinds: [+I, +I]

  - name: an order arrives before its rate
    events:
      - { table: rates, row: [EUR, 1.10, "2024-03-01 09:00:00"] }
      - { table: orders, row: [1, EUR, 50.00, "2024-03-01 10:05:00"] }
      - { table: rates, kind: +U, row: [EUR, 1.25, "2024-03-01 10:00:00"] }
      - { table: orders, row: [2, JPY, 900.00, "2024-03-01 10:40:00"] }
      - { table: rates, watermark: "2024-03-01 10:30:00", emits: [+I] }
    atEnd: [+I]

  - name: a rate holds for a hundred days
    events:
      - { table: rates, row: [EUR, 1.10, "2024-03-01 09:00:00"] }
      - { wait: 100d }
      - { table: orders, row: [1, EUR, 20.00, "2024-06-09 09:30:00"] }
      - { table: orders, watermark: "2024-06-09 09:45:00" }
      - { table: rates, watermark: "2024-06-09 09:29:00" }
      - { table: rates, watermark: "2024-06-09 09:30:00", emits: [+I] }

generate:
  gaps: [1h]
  typical: { waits: [] }
  tables:
    orders:
      columns:
        order_id: { nulls: false, typical: { unique: true } }
        currency: { nulls: false, typical: { references: rates.currency } }
        amount: { nulls: false, typical: { range: [1, 900] } }
    rates:
      deletes: false
      columns:
        currency: { typical: [EUR, GBP, JPY] }
        rate: { nulls: false, typical: { range: [0.005, 2] } }
