# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Show every order with its shipments

tables:
  orders:
    columns:
      order_id: INT NOT NULL
      customer: STRING NOT NULL
  shipments:
    source: upsert
    columns:
      shipment_id: INT
      order_id: INT NOT NULL
      carrier: STRING NOT NULL
      status: STRING NOT NULL
    primaryKey: [shipment_id]

output:
  mode: updating
  compare: net
  converge: every-event
  columns:
    order_id: INT
    customer: STRING
    carrier: STRING

batch: |
  SELECT o.order_id, o.customer, s.carrier
  FROM orders o
  LEFT JOIN shipments s ON o.order_id = s.order_id AND s.status <> 'cancelled'

scenarios:
  - name: one order ships and one does not
    events:
      - { table: orders, row: [1, ada], emits: [+I] }
      - { table: orders, row: [2, bo], emits: [+I] }
      - { table: shipments, row: [10, 1, DHL, booked], emits: [-D, +I] }

  - name: a shipment changes its carrier, is cancelled and is replaced
    events:
      - { table: orders, row: [1, ada], emits: [+I] }
      - { table: shipments, row: [10, 1, DHL, booked], emits: [-D, +I] }
      - { table: shipments, kind: +U, row: [10, 1, UPS, booked], emits: [-D, +I] }
      - { table: shipments, kind: +U, row: [10, 1, UPS, cancelled], emits: [-D, +I] }
      - { table: shipments, row: [11, 1, DHL, sent], emits: [-D, +I] }

  - name: one shipment before its order, and one a month later
    events:
      - { table: shipments, row: [10, 1, DHL, sent] }
      - { table: orders, row: [1, ada], emits: [+I] }
      - { wait: 30d }
      - { table: shipments, row: [11, 1, DHL, sent], emits: [+I] }

generate:
  # DuckDB answers after every event, so a few short scenarios keep grading quick.
  scenarios: 3
  events: 20
  tables:
    orders:
      columns:
        order_id: { unique: true, rising: false }
        customer: { typical: [ada, bo, cy] }
    shipments:
      weight: 2
      typical: { deletes: false }
      columns:
        shipment_id: { typical: { fresh: true } }
        order_id: { typical: { references: orders.order_id } }
        carrier: { typical: [DHL, UPS, FedEx] }
        status: { values: [booked, sent, cancelled] }
