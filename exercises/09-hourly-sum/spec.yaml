# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Report each store's hour once, when it is over
accepts: [sql, ts]

tables:
  sales:
    columns:
      store: STRING NOT NULL
      amount: DECIMAL(10, 2) NOT NULL
      sale_time: TIMESTAMP(3)
    watermark: { column: sale_time, delay: 5min }

output:
  mode: append
  columns:
    store: STRING
    hour_start: TIMESTAMP(3)
    revenue: DECIMAL(18, 2)

batch: |
  SELECT store, date_trunc('hour', sale_time) AS hour_start, sum(amount) AS revenue
  FROM sales
  GROUP BY store, hour_start

scenarios:
  - name: two hours in two stores
    events:
      - { table: sales, row: [north, 10.00, "2024-03-01 09:10:00"] }
      - { table: sales, row: [south, 7.50, "2024-03-01 09:20:00"] }
      - { table: sales, row: [north, 10.00, "2024-03-01 09:40:00"] }
      - { table: sales, row: [north, 4.00, "2024-03-01 10:05:00"], emits: [+I, +I] }
    atEnd: [+I]

  - name: a sale out of order, and a quiet night
    events:
      - { table: sales, row: [north, 10.00, "2024-03-01 09:30:00"] }
      - { table: sales, row: [north, 2.00, "2024-03-01 10:00:00"] }
      - { table: sales, row: [north, 5.00, "2024-03-01 09:59:00"] }
      - { wait: 23h }
      - { table: sales, row: [north, 8.00, "2024-03-02 09:00:00"], emits: [+I, +I] }
    atEnd: [+I]

  - name: a large sale, and a hundred quiet days
    events:
      - { table: sales, row: [north, 1234567.89, "2024-03-01 09:30:00"] }
      - { table: sales, row: [north, 2.00, "2024-03-01 10:04:59"] }
      - { table: sales, row: [south, 3.00, "2024-03-01 10:05:00"], emits: [+I] }
      - { wait: 100d }
      - { table: sales, row: [north, 8.00, "2024-06-09 09:00:00"], emits: [+I, +I] }
    atEnd: [+I]

generate:
  gaps: [1h]
  tables:
    sales:
      columns:
        store: { typical: [north, south, west] }
        amount: { range: [0.01, 99999999.99], typical: { range: [1, 200] } }
