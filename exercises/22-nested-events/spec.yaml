# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Turn each order into ledger lines

tables:
  orders:
    columns:
      order_id: INT NOT NULL
      items: ARRAY<ROW<sku STRING NOT NULL, quantity INT NOT NULL> NOT NULL>
      total: DECIMAL(10, 2) NOT NULL
      details: STRING

output:
  mode: append
  columns:
    order_id: INT
    sku: STRING
    quantity: INT
    channel: STRING
    paid: DECIMAL(10, 2)

batch: |
  SELECT o.order_id, i.item.sku, i.item.quantity, o.details ->> '$.source.channel' AS channel,
    CASE WHEN i.line > 1 THEN 0 ELSE o.total END AS paid
  FROM orders o
  LEFT JOIN unnest(o.items) WITH ORDINALITY AS i (item, line) ON true

scenarios:
  - name: two items, and a donation
    events:
      - { table: orders, row: [1, [[tea, 2], [mug, 1]], 18.50, '{"source": {"channel": "web"}}'], emits: [+I, +I] }
      - { table: orders, row: [2, [], 5.00, '{"source": {"channel": "app", "version": 7}}'], emits: [+I] }

  - name: an item twice, and details that say nothing
    events:
      - { table: orders, row: [3, [[tea, 1], [tea, 1], [jam, 4]], 21.00, '{"channel": "legacy"}'], emits: [+I, +I, +I] }
      - { table: orders, row: [4, null, 9.99, null], emits: [+I] }
      - { table: orders, row: [5, [[mug, 3]], 27.00, "{}"], emits: [+I] }

generate:
  events: 12
  tables:
    orders:
      columns:
        details:
          values:
            - '{"source": {"channel": "web"}}'
            - '{"source": {"channel": "app", "version": 7}}'
            - '{"channel": "legacy"}'
            - "{}"
          nulls: true
