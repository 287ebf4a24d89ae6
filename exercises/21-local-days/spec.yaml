# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Close the books at midnight in Berlin

tables:
  sales:
    columns:
      cents: INT NOT NULL
      sale_time: TIMESTAMP_LTZ(3)
    watermark: { column: sale_time, delay: 5min }

output:
  mode: append
  columns:
    business_day: DATE
    takings: INT

batch: |
  SELECT CAST(sale_time AT TIME ZONE 'UTC' AT TIME ZONE 'Europe/Berlin' AS DATE) AS business_day, sum(cents) AS takings
  FROM sales
  GROUP BY business_day

scenarios:
  - name: a winter night
    events:
      - { table: sales, row: [300, "2024-03-01 10:00:00"] }
      - { table: sales, row: [40, "2024-03-01 23:00:00"] }
      - { table: sales, row: [5, "2024-03-01 22:59:00"] }
      - { table: sales, row: [600, "2024-03-01 23:05:00"], emits: [+I] }
    atEnd: [+I]

  - name: a day of 23 hours
    events:
      - { table: sales, row: [100, "2024-03-30 23:00:00"] }
      - { table: sales, row: [20, "2024-03-31 21:59:00"] }
      - { table: sales, row: [3, "2024-03-31 22:04:59"] }
      - { table: sales, row: [400, "2024-03-31 22:05:00"], emits: [+I] }
      - { wait: 100d }
      - { table: sales, row: [7, "2024-07-09 22:30:00"], emits: [+I] }
    atEnd: [+I]

generate:
  gaps: [1h, 1d]
  tables:
    sales:
      columns:
        cents: { range: [1, 100000], typical: { range: [50, 900] } }
