# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 6, needs: convergence }
  convergence: { points: 4, needs: changelog }

starter: { fails: [changelog], diagnosis: [group-by-without-window] }

hints:
  - Run `grade replay exercises/09-hourly-sum`. How many times does the ledger hear about the north store's first hour?
  - Flink needs a group that the watermark can close. FLOOR gives it only a value.
  - Read from TUMBLE over `sales` with a size of one hour, and group by the store and both of the window's bounds.

hidden:
  - name: the last millisecond of an hour
    events:
      - { table: sales, row: [harbour, 0.10, "2024-03-01 13:00:00"] }
      - { table: sales, row: [harbour, 0.20, "2024-03-01 13:59:59.999"] }
      - { table: sales, row: [airport, 31.07, "2024-03-01 14:04:59"] }
      - { table: sales, row: [airport, 31.07, "2024-03-01 14:05:01"], emits: [+I] }
    atEnd: [+I]
