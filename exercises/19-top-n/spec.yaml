# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Publish each hour's three best sellers

tables:
  sales:
    columns:
      product_id: INT NOT NULL
      quantity: INT NOT NULL
      sale_time: TIMESTAMP(3)
    watermark: { column: sale_time, delay: 5min }

output:
  mode: append
  columns:
    hour_start: TIMESTAMP(3)
    product_id: INT
    units: INT
    place: BIGINT

batch: |
  SELECT date_trunc('hour', sale_time) AS hour_start, product_id, sum(quantity) AS units,
    row_number() OVER (PARTITION BY hour_start ORDER BY units DESC, product_id) AS place
  FROM sales
  GROUP BY hour_start, product_id
  QUALIFY place <= 3

scenarios:
  - name: a product overtakes the others
    events:
      - { table: sales, row: [1, 5, "2024-03-01 09:05:00"] }
      - { table: sales, row: [2, 4, "2024-03-01 09:10:00"] }
      - { table: sales, row: [3, 3, "2024-03-01 09:20:00"] }
      - { table: sales, row: [4, 2, "2024-03-01 09:30:00"] }
      - { table: sales, row: [4, 4, "2024-03-01 09:50:00"] }
      - { table: sales, row: [3, 1, "2024-03-01 10:05:00"], emits: [+I, +I, +I] }
    atEnd: [+I]

  - name: four products tie
    events:
      - { table: sales, row: [7, 2, "2024-03-01 09:10:00"] }
      - { table: sales, row: [5, 2, "2024-03-01 09:20:00"] }
      - { table: sales, row: [8, 2, "2024-03-01 09:30:00"] }
      - { table: sales, row: [5, 9, "2024-03-01 10:04:00"] }
      - { table: sales, row: [6, 2, "2024-03-01 09:59:30"] }
      - { wait: 100d }
      - { table: sales, row: [5, 1, "2024-06-09 09:00:00"], emits: [+I, +I, +I, +I] }
    atEnd: [+I]

generate:
  gaps: [1h]
  tables:
    sales:
      columns:
        product_id: { typical: [1, 2, 3, 4, 5, 9] }
        quantity: { range: [1, 1000], typical: { range: [1, 4] } }
