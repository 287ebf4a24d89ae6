# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3 }
  convergence: { points: 4 }
  state: { points: 3, needs: convergence }

starter: { fails: [changelog, convergence, state], diagnosis: [keeps-first-row] }

hints:
  - Truck T1 reports from Lyon and then from Dijon. Which of the two gets row number 1?
  - A query that never takes a row back can keep only the first. The latest row has to be replaced whenever a newer one comes.
  - Keep the pattern, and rank by the event time itself so that the newest report comes first.

hidden:
  - name: a tie that arrives around an older report
    events:
      - { table: reports, row: [401, V8, Turin, 12, "2024-03-01 16:20:00"], emits: [+I] }
      - { table: reports, row: [402, V8, Asti, 19, "2024-03-01 16:12:00"] }
      - { table: reports, row: [403, V9, Genoa, 70, "2024-03-01 16:20:00"], emits: [+I] }
      - { table: reports, row: [404, V8, Turin, 95, "2024-03-01 16:20:00"], emits: [-D, +I] }
