# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Keep each store's total up to date
accepts: [sql, ts]

tables:
  sales:
    columns:
      store: STRING NOT NULL
      amount: DECIMAL(10, 2) NOT NULL
      sale_time: TIMESTAMP(3)
    watermark: { column: sale_time, delay: 5min }

output:
  mode: updating
  converge: every-event
  columns:
    store: STRING
    revenue: DECIMAL(18, 2)

batch: |
  SELECT store, sum(amount) AS revenue
  FROM sales
  GROUP BY store

scenarios:
  - name: two hours in two stores
    events:
      - { table: sales, row: [north, 10.00, "2024-03-01 09:10:00"], emits: [+I] }
      - { table: sales, row: [south, 7.50, "2024-03-01 09:20:00"], emits: [+I] }
      - { table: sales, row: [north, 10.00, "2024-03-01 09:40:00"], emits: [-U, +U] }
      - { table: sales, row: [north, 4.00, "2024-03-01 10:05:00"], emits: [-U, +U] }

  - name: a sale out of order, and a quiet night
    events:
      - { table: sales, row: [north, 10.00, "2024-03-01 09:30:00"], emits: [+I] }
      - { table: sales, row: [north, 2.00, "2024-03-01 10:00:00"], emits: [-U, +U] }
      - { table: sales, row: [north, 5.00, "2024-03-01 09:59:00"], emits: [-U, +U] }
      - { wait: 23h }
      - { table: sales, row: [north, 8.00, "2024-03-02 09:00:00"], emits: [-U, +U] }

  - name: a large sale, and a hundred quiet days
    events:
      - { table: sales, row: [north, 1234567.89, "2024-03-01 09:30:00"], emits: [+I] }
      - { table: sales, row: [north, 2.00, "2024-03-01 10:04:59"], emits: [-U, +U] }
      - { table: sales, row: [south, 3.00, "2024-03-01 10:05:00"], emits: [+I] }
      - { wait: 100d }
      - { table: sales, row: [north, 8.00, "2024-06-09 09:00:00"], emits: [-U, +U] }

generate:
  # DuckDB answers after every event, so a few short scenarios keep grading quick.
  scenarios: 3
  events: 20
  gaps: [1h]
  tables:
    sales:
      columns:
        store: { typical: [north, south, west] }
        amount: { range: [0.01, 99999999.99], typical: { range: [1, 200] } }
