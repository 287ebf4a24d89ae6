# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4 }
  convergence: { points: 6 }

starter: { fails: [changelog, convergence], diagnosis: [window-for-running-total] }

hints:
  - Run `grade replay exercises/10-running-sum`. What does the screen show at 09:45? And on the second day?
  - No window is long enough, since a window says nothing until it closes. You need a group that never closes.
  - Time plays no part in the batch model, and it need play none in your query.

hidden:
  - name: cents add up over a year
    events:
      - { table: sales, row: [harbour, 0.10, "2024-03-01 13:00:00"], emits: [+I] }
      - { table: sales, row: [harbour, 0.20, "2024-03-01 13:00:00"], emits: [-U, +U] }
      - { table: sales, row: [airport, 99999999.99, "2025-03-01 13:00:00"], emits: [+I] }
      - { table: sales, row: [harbour, 0.20, "2025-03-01 13:01:00"], emits: [-U, +U] }
