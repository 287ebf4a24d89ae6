# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 6, needs: convergence }
  convergence: { points: 4, needs: changelog }

starter: { fails: [changelog], diagnosis: [running-top-n] }

hints:
  - Run `grade replay exercises/19-top-n`. How often does the first place of 09:00 change before the hour is over?
  - Two steps have to wait for the hour's end, the sum and the ranking. Each does so only if it sees a window.
  - Sum over TUMBLE, keep both window_start and window_end in that result, and partition the ranking by both.

hidden:
  - name: a tie for third place, between a low id and a high one
    events:
      - { table: sales, row: [100, 6, "2024-03-01 13:00:00"] }
      - { table: sales, row: [30, 1000, "2024-03-01 13:15:00"] }
      - { table: sales, row: [20, 3, "2024-03-01 13:30:00"] }
      - { table: sales, row: [40, 7, "2024-03-01 13:45:00"] }
      - { table: sales, row: [20, 3, "2024-03-01 13:59:59.999"] }
    atEnd: [+I, +I, +I]
