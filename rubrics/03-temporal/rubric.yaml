# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4 }
  convergence: { points: 6 }

starter: { fails: [changelog, convergence], diagnosis: [regular-join-reads-latest] }

hints:
  - Run `grade replay exercises/03-temporal`. What happens to order 1 when the rate of 10:00 arrives?
  - A regular join always reads the current row of `rates`. You need the version that was in force at the order's own time.
  - Put FOR SYSTEM_TIME AS OF between `rates` and its alias, with the event time of the order. Keep the orders that find no rate.

hidden:
  - name: orders around a currency's first two rates
    events:
      - { table: orders, row: [71, CHF, 19.99, "2024-03-01 13:59:59"] }
      - { table: rates, row: [CHF, 1.1337, "2024-03-01 14:00:00"] }
      - { table: rates, kind: +U, row: [CHF, 1.1402, "2024-03-01 14:04:00"] }
      - { table: orders, row: [72, CHF, 7.35, "2024-03-01 14:06:00"] }
      - { table: orders, row: [73, CHF, 7.35, "2024-03-01 14:03:59"] }
      - { table: orders, row: [74, CHF, 7.35, "2024-03-01 14:03:59"] }
    kinds: [+I, +I, +I, +I]
