# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 2, needs: convergence }
  convergence: { points: 4, needs: state }
  state: { points: 4 }

starter: { fails: [changelog, convergence, state], diagnosis: [wrong-skip-strategy, pattern-without-within] }

hints:
  - Run `grade replay exercises/23-pattern`. The payment of 20 ends one match. May it start another?
  - Each card's last payment is half a match. What tells Flink that it can stop waiting for the other half?
  - Skip to the next row after a match, and move the ten minutes from DEFINE to a WITHIN behind the pattern.

hidden:
  - name: two thieves take turns
    events:
      - { table: payments, row: [71, 3, "2024-03-01 14:00:00"] }
      - { table: payments, row: [72, 100000, "2024-03-01 14:00:30"] }
      - { table: payments, row: [71, 30, "2024-03-01 14:01:00"] }
      - { table: payments, row: [72, 1000000, "2024-03-01 14:01:30"] }
      - { table: payments, row: [71, 300, "2024-03-01 14:10:59.999"], emits: [+I, +I] }
    atEnd: [+I]
