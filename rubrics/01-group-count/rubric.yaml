# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4 }
  convergence: { points: 6 }

starter: { fails: [changelog, convergence], diagnosis: [over-for-group-by] }

hints:
  - Run `grade replay exercises/01-group-count`. How many rows does user x have once the changelog is folded?
  - OVER adds a column to every input row, and never takes a row back. You need one row for each user, revised as clicks arrive.
  - Start from the batch model. Flink turns an ordinary grouped aggregate into an updating query by itself.

hidden:
  - name: a user returns days later
    events:
      - { table: clicks, row: [kim, null, "2024-03-01 23:58:00"], emits: [+I] }
      - { table: clicks, row: [Kim, /help, "2024-03-01 23:59:00"], emits: [+I] }
      - { table: clicks, row: [kim, /help, "2024-03-04 08:00:00"], emits: [-U, +U] }
      - { table: clicks, row: [kim, /help, "2024-03-04 07:58:00"], emits: [-U, +U] }
