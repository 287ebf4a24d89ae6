# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3, needs: convergence }
  convergence: { points: 7 }

starter: { fails: [changelog, convergence], diagnosis: [unnest-drops-empty] }

hints:
  - Run `grade replay exercises/22-nested-events`. The shop was paid 23.50. What does `paid` add up to?
  - Two things are wrong. One order has no line, and the other's total is on both of its lines.
  - WITH ORDINALITY tells you which line is the first. Add the orders whose items are empty or NULL with UNION ALL.

hidden:
  - name: a first item that sorts last
    events:
      - { table: orders, row: [70, [[wax, 9], [ale, 1], [wax, 9]], 99999999.99, null], emits: [+I, +I, +I] }
      - { table: orders, row: [71, [], 0.01, "{}"], emits: [+I] }
