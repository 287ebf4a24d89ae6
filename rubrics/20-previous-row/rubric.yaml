# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3, needs: convergence }
  convergence: { points: 4, needs: changelog }
  state: { points: 3 }

starter: { fails: [changelog, convergence, state], diagnosis: [arrival-order-for-event-time] }

hints:
  - Run `grade replay exercises/20-previous-row`. Did the attic really use less than nothing at 09:15?
  - When the reading of 09:20 arrives, can the query know yet which reading comes before it?
  - Order the OVER window by the column that has the watermark.

hidden:
  - name: three readings arrive backwards
    events:
      - { table: readings, row: [dock, 1000000, "2024-03-01 14:09:00"] }
      - { table: readings, row: [dock, 999000, "2024-03-01 14:00:00.001"] }
      - { table: readings, row: [dock, 999000, "2024-03-01 14:00:00"] }
    atEnd: [+I, +I, +I]
