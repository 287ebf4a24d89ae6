# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Declare the table that remembers where a customer lived

tables:
  orders:
    columns:
      order_id: INT NOT NULL
      customer_id: INT NOT NULL
      order_time: TIMESTAMP(3)
    watermark: { column: order_time, delay: 10min }
  customers:
    declaredBy: student
    source: upsert
    columns:
      customer_id: INT
      address: STRING
      jurisdiction: STRING
      updated_at: TIMESTAMP(3)
    primaryKey: [customer_id]
    watermark: { column: updated_at, delay: 5min }

output:
  mode: append
  columns:
    order_id: INT
    address: STRING
    jurisdiction: STRING

batch: |
  SELECT o.order_id, c.address, c.jurisdiction
  FROM orders o
  LEFT JOIN customers_versions c ON o.customer_id = c.customer_id
    AND o.order_time >= c._valid_from AND (c._valid_to IS NULL OR o.order_time < c._valid_to)

scenarios:
  - name: a customer moves between two orders
    events:
      - { table: customers, row: [7, 1 Elm St, OR, "2024-03-01 09:00:00"] }
      - { table: orders, row: [1, 7, "2024-03-01 09:30:00"] }
      - { table: customers, kind: +U, row: [7, 9 Bay Rd, CA, "2024-03-01 10:00:00"] }
      - { table: orders, row: [2, 7, "2024-03-01 10:00:00"], emits: [+I] }
    atEnd: [+I]

  - name: a move arrives four minutes out of order
    events:
      - { table: customers, row: [7, 1 Elm St, OR, "2024-03-01 09:00:00"] }
      - { table: orders, row: [1, 7, "2024-03-01 09:30:00"] }
      - { table: orders, row: [2, 9, "2024-03-01 09:50:00"] }
      - { table: customers, row: [8, 4 Oak Ave, NY, "2024-03-01 09:33:00"] }
      - { table: customers, kind: +U, row: [7, 9 Bay Rd, CA, "2024-03-01 09:29:00"] }
      - { table: customers, kind: +U, row: [8, 6 Oak Ave, NY, "2024-03-01 09:34:00"] }
      - { table: customers, kind: +U, row: [8, 2 Pine Ct, WA, "2024-03-01 09:35:00"], emits: [+I] }
    atEnd: [+I]

  - name: a customer has not moved for a hundred days
    events:
      - { table: customers, row: [7, 1 Elm St, OR, "2024-03-01 09:00:00"] }
      - { wait: 100d }
      - { table: orders, row: [1, 7, "2024-06-09 09:30:00"] }
    atEnd: [+I]

generate:
  gaps: [1h]
  typical: { waits: [] }
  tables:
    orders:
      columns:
        order_id: { typical: { unique: true } }
        customer_id: { typical: { references: customers.customer_id } }
    customers:
      deletes: false
      columns:
        customer_id: { typical: [7, 8, 9] }
        address: { nulls: false, typical: [1 Elm St, 9 Bay Rd, 4 Oak Ave, 3 Mill Ln, 8 High St] }
        jurisdiction: { nulls: false, typical: [OR, CA, NY, TX] }
