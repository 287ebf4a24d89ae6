# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3 }
  convergence: { points: 4 }
  state: { points: 3, needs: convergence }

starter: { fails: [changelog, convergence, state], diagnosis: [regular-join-reads-latest] }

hints:
  - Three parts of the starter revise their output. Which are they, and which exercise replaced each?
  - Work in two steps. First give each order its dollars and its region, as of its own time, and replay that to see only +I. Then sum by the hour.
  - Put both temporal joins and the filter in a view that keeps `order_time`. Read that view through TUMBLE, and group by the region and both of the window's bounds.

hidden:
  - name: the quietest table decides when an hour closes
    events:
      - { table: orders, row: [801, 55, CHF, 19.99, null, "2024-03-01 13:59:59"] }
      - { table: rates, row: [CHF, 1.1337, "2024-03-01 13:59:59"] }
      - { table: orders, row: [802, 55, CHF, 7.35, AUTUMN, "2024-03-01 14:00:00"] }
      - { table: orders, row: [803, 56, CHF, 7.35, STAFF, "2024-03-01 14:30:00"] }
      - { table: rates, kind: +U, row: [CHF, 1.1402, "2024-03-01 14:20:00"] }
      - { table: customers, row: [55, alpine, "2024-03-01 14:00:00"], emits: [+I] }
    atEnd: [+I]
