# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Price each order so that a replay gives the same answer

tables:
  orders:
    columns:
      order_id: INT NOT NULL
      product_id: INT NOT NULL
      quantity: INT NOT NULL
      order_time: TIMESTAMP(3)
      proc_time: AS PROCTIME()
    watermark: { column: order_time, delay: 10min }
  products:
    source: lookup
    columns:
      product_id: INT
      price: DECIMAL(8, 2)
    primaryKey: [product_id]
  product_changes:
    source: upsert
    columns:
      product_id: INT
      price: DECIMAL(8, 2)
      changed_at: TIMESTAMP(3)
    primaryKey: [product_id]
    watermark: { column: changed_at, delay: 0s }

output:
  mode: append
  columns:
    order_id: INT
    total: DECIMAL(18, 2)

batch: |
  SELECT o.order_id, o.quantity * p.price AS total
  FROM orders o
  LEFT JOIN product_changes_versions p ON o.product_id = p.product_id
    AND o.order_time >= p._valid_from AND (p._valid_to IS NULL OR o.order_time < p._valid_to)

scenarios:
  - name: live traffic
    events:
      - { table: products, row: [5, 10.00] }
      - { table: product_changes, row: [5, 10.00, "2024-01-01 00:00:00"] }
      - { wait: 40d }
      - { table: orders, row: [1, 5, 2, "2024-02-10 09:30:00"] }
      - { table: orders, row: [2, 6, 1, "2024-03-05 16:00:00"] }
      - { table: products, kind: +U, row: [5, 12.00] }
      - { table: product_changes, kind: +U, row: [5, 12.00, "2024-04-01 00:00:00"] }
      - { table: orders, row: [3, 5, 3, "2024-04-02 11:00:00"] }
    kinds: [+I, +I, +I]

  - name: a fresh job replays last quarter
    events:
      - { table: products, row: [5, 12.00] }
      - { table: products, row: [6, 3.00] }
      - { table: product_changes, row: [5, 10.00, "2024-01-01 00:00:00"] }
      - { table: product_changes, kind: +U, row: [5, 12.00, "2024-04-01 00:00:00"] }
      - { table: product_changes, row: [6, 3.00, "2024-04-10 00:00:00"] }
      - { table: orders, row: [1, 5, 2, "2024-02-10 09:30:00"] }
      - { table: orders, row: [2, 6, 1, "2024-03-05 16:00:00"] }
    kinds: [+I, +I]

generate:
  gaps: [1h]
  typical: { waits: [] }
  tables:
    orders:
      columns:
        order_id: { typical: { unique: true } }
        product_id: { typical: { references: product_changes.product_id } }
        quantity: { typical: { range: [1, 9] } }
    products: { mirrors: product_changes }
    product_changes:
      columns:
        product_id: { typical: [5, 6, 7] }
        price: { typical: { range: [1, 60] } }
