# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3 }
  convergence: { points: 4 }
  state: { points: 3 }

starter: { fails: [changelog, convergence, state], diagnosis: [emits-before-watermark] }

hints:
  - Run `grade replay exercises/07-as-of-operator`. When order 1 arrives, can the operator know its price yet?
  - An order's price is certain only once the watermark has reached the order's time. Until then keep the order, and every price that it might need.
  - Put prices and orders in state, and register a timer at each row's time, a price's too, since a product may never be ordered. In onTimer, emit the orders that are due and remove them. Then drop each price that a later one had replaced by that time.

hidden:
  - name: orders around a product's first two prices
    events:
      - { table: orders, row: [71, scone, "2024-03-01 13:59:59"] }
      - { table: prices, row: [scone, 2.35, "2024-03-01 14:00:00"] }
      - { table: prices, row: [scone, 2.45, "2024-03-01 14:04:00"] }
      - { table: orders, row: [72, scone, "2024-03-01 14:04:00"] }
      - { table: orders, row: [73, scone, "2024-03-01 14:03:59"] }
      - { table: prices, row: [jam, 0.80, "2024-03-01 18:00:00"] }
      - { table: orders, row: [74, scone, "2024-03-01 17:00:00"], emits: [+I, +I, +I] }
    atEnd: [+I]
