# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4 }
  convergence: { points: 6 }

starter: { fails: [changelog, convergence], diagnosis: [needless-distinct] }

hints:
  - Two customers each buy two teas. How many rows should the board show?
  - Nothing here needs to compare one sale with another. And what is `NULL <> 'STAFF'`?
  - Keep to SELECT, FROM and WHERE, with a condition that is true where the coupon is NULL.

hidden:
  - name: coupons that only look like the staff's
    events:
      - { table: sales, row: [scone, 2.15, 7, STAFFORD], emits: [+I] }
      - { table: sales, row: [scone, 2.15, 7, STAFF] }
      - { table: sales, row: [scone, 2.15, 7, null], emits: [+I] }
      - { table: sales, row: [scone, 2.15, 7, staff], emits: [+I] }
      - { table: sales, row: [water, 0.00, 1, ""], emits: [+I] }
