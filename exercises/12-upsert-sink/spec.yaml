# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Publish each customer's count of open orders

tables:
  open_orders:
    source: retract
    columns:
      order_id: INT
      customer: STRING NOT NULL
    primaryKey: [order_id]

output:
  mode: updating
  compare: net
  converge: every-event
  sink: { connector: upsert-kafka, primaryKey: [customer] }
  columns:
    customer: STRING
    order_count: BIGINT

batch: |
  SELECT customer, count(*) AS order_count
  FROM open_orders
  GROUP BY customer

scenarios:
  - name: one count rises and one customer leaves
    events:
      - { table: open_orders, row: [1, ada], emits: [+I] }
      - { table: open_orders, row: [2, bo], emits: [+I] }
      - { table: open_orders, row: [3, ada], emits: [-D, +I] }
      - { table: open_orders, kind: -D, row: [2, bo], emits: [-D] }

  - name: an order moves to another customer
    events:
      - { table: open_orders, row: [1, ada], emits: [+I] }
      - { table: open_orders, row: [2, ada], emits: [-D, +I] }
      - { table: open_orders, kind: -U, row: [2, ada], emits: [-D, +I] }
      - { table: open_orders, kind: +U, row: [2, bo], emits: [+I] }

  - name: an order stays open for a hundred days
    events:
      - { table: open_orders, row: [1, ada], emits: [+I] }
      - { wait: 100d }
      - { table: open_orders, row: [2, ada], emits: [-D, +I] }

generate:
  # DuckDB answers after every event, so a few short scenarios keep grading quick.
  scenarios: 3
  events: 20
  gaps: [1h]
  typical: { waits: [] }
  tables:
    open_orders:
      columns:
        order_id: { typical: { unique: true } }
        customer: { typical: [ada, bo, cy] }
