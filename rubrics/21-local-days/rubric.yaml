# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4, needs: convergence }
  convergence: { points: 6, needs: changelog }

starter: { fails: [changelog, convergence], diagnosis: [wrong-time-zone] }

hints:
  - Run `grade replay exercises/21-local-days`. What time is it in Berlin at the second sale, and which day gets it?
  - Adding an hour mends the winter and leaves the summer wrong. Flink has to know the place, and not its offset.
  - Keep the query, and set the session's time zone to the name that the batch model uses, above it.

hidden:
  - name: a day of 25 hours
    events:
      - { table: sales, row: [11, "2024-10-26 22:00:00"] }
      - { table: sales, row: [12, "2024-10-27 00:30:00"] }
      - { table: sales, row: [13, "2024-10-27 01:30:00"] }
      - { table: sales, row: [14, "2024-10-27 22:59:59.999"] }
      - { table: sales, row: [15, "2024-10-27 23:05:00"], emits: [+I] }
    atEnd: [+I]
