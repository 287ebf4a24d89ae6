# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4, needs: convergence }
  convergence: { points: 6, needs: changelog }

starter: { fails: [changelog, convergence], diagnosis: [wrong-kind-of-window] }

hints:
  - Run `grade replay exercises/17-hopping`. Which calls are in the row of 09:20, and which should be?
  - CUMULATE keeps its start and grows, and then starts afresh. You need windows whose start moves with their end.
  - Use HOP. Its slide comes first, and then its size.

hidden:
  - name: the last millisecond of a window
    events:
      - { table: calls, row: [delta, 99999, "2024-03-01 13:59:59.999"] }
      - { table: calls, row: [delta, 11, "2024-03-01 14:00:00"] }
      - { table: calls, row: [echo, 11, "2024-03-01 14:01:00"], emits: [+I] }
    atEnd: [+I, +I, +I, +I, +I, +I]
