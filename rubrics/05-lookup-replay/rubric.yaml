# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4, needs: convergence }
  convergence: { points: 6 }

starter: { fails: [convergence], diagnosis: [lookup-join-reads-now] }

hints:
  - Order 1 is in both scenarios. Why does it get two different totals?
  - The table `products` has forgotten the old price, so no query on it can be right. Which table still knows?
  - Join the change history as a versioned table, as of the time at which the order was placed.

hidden:
  - name: a replay across a sale and a launch
    events:
      - { table: products, row: [31, 45.00] }
      - { table: products, row: [32, 8.75] }
      - { table: product_changes, row: [31, 44.00, "2023-10-01 00:00:00"] }
      - { table: product_changes, kind: +U, row: [31, 29.95, "2023-11-24 00:00:00"] }
      - { table: orders, row: [901, 31, 4, "2023-11-24 00:00:00"] }
      - { table: orders, row: [902, 32, 2, "2023-11-25 10:00:00"] }
      - { table: orders, row: [903, 31, 1, "2023-11-28 08:00:00"] }
      - { table: product_changes, kind: +U, row: [31, 45.00, "2023-11-27 00:00:00"] }
      - { table: product_changes, row: [32, 8.75, "2023-12-01 00:00:00"] }
    kinds: [+I, +I, +I]
