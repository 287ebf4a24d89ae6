# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Price each order as of its time, by hand
accepts: [ts]

tables:
  orders:
    columns:
      order_id: INT NOT NULL
      product: STRING NOT NULL
      order_time: TIMESTAMP(3)
    watermark: { column: order_time, delay: 10min }
  prices:
    columns:
      product: STRING NOT NULL
      price: DECIMAL(8, 2) NOT NULL
      effective_from: TIMESTAMP(3)
    watermark: { column: effective_from, delay: 0s }

output:
  mode: append
  columns:
    order_id: INT
    price: DECIMAL(8, 2)

batch: |
  SELECT o.order_id, p.price
  FROM orders o
  ASOF LEFT JOIN prices p ON o.product = p.product AND p.effective_from <= o.order_time

state: { clock: frozen }

scenarios:
  - name: an order arrives before its price
    events:
      - { table: prices, row: [tea, 3.00, "2024-03-01 09:00:00"] }
      - { table: orders, row: [1, tea, "2024-03-01 10:05:00"] }
      - { table: prices, row: [tea, 3.50, "2024-03-01 10:00:00"] }
      - { table: orders, row: [2, tea, "2024-03-01 10:40:00"] }
      - { table: prices, row: [tea, 4.00, "2024-03-01 10:30:00"], emits: [+I] }
    atEnd: [+I]

  - name: prices run ahead, and an order falls on a change
    events:
      - { table: prices, row: [tea, 3.00, "2024-03-01 09:00:00"] }
      - { table: prices, row: [tea, 3.50, "2024-03-01 10:00:00"] }
      - { table: prices, row: [tea, 4.00, "2024-03-01 11:00:00"] }
      - { table: orders, row: [1, tea, "2024-03-01 10:00:00"] }
      - { table: orders, row: [2, tea, "2024-03-01 09:59:00"] }
      - { table: orders, row: [3, tea, "2024-03-01 10:05:00"] }
      - { table: orders, watermark: "2024-03-01 10:00:00", emits: [+I, +I] }
    atEnd: [+I]

  - name: two orders at once, and a product with no price
    events:
      - { table: prices, row: [tea, 3.00, "2024-03-01 09:00:00"] }
      - { table: orders, row: [1, tea, "2024-03-01 09:30:00"] }
      - { table: orders, row: [2, tea, "2024-03-01 09:30:00"] }
      - { table: orders, row: [3, cake, "2024-03-01 09:45:00"] }
      - { table: prices, row: [cake, 5.25, "2024-03-01 09:50:00"], emits: [+I, +I] }
    atEnd: [+I]

  - name: prices hold for a hundred days, and water is free
    events:
      - { table: prices, row: [tea, 3.00, "2024-03-01 09:00:00"] }
      - { table: prices, row: [water, 0.00, "2024-03-01 09:01:00"] }
      - { wait: 100d }
      - { table: prices, row: [cake, 5.25, "2024-06-09 12:00:00"] }
      - { table: orders, row: [1, tea, "2024-06-09 09:30:00"] }
      - { table: orders, row: [2, water, "2024-06-09 10:00:00"], emits: [+I] }
      - { table: orders, row: [3, tea, "2024-06-09 10:30:00"], emits: [+I] }
    atEnd: [+I]

generate:
  gaps: [1h]
  typical: { waits: [] }
  tables:
    orders:
      columns:
        order_id: { typical: { unique: true } }
        product: { typical: { references: prices.product } }
    prices:
      versionedBy: [product]
      columns:
        product: { typical: [tea, cake, soup] }
        price: { typical: { range: [1, 20] } }
