# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3, needs: state }
  convergence: { points: 2, needs: state }
  state: { points: 5 }

starter: { fails: [state], diagnosis: [join-without-time-bounds] }

hints:
  - The rows are right. What would tell the join that a click of 09:00 is of no more use once the watermark is at 10:00?
  - The planner finds a bound only where one time attribute is compared with the other, plus or minus an INTERVAL.
  - Put `purchase_time` alone on one side of two comparisons, or of one BETWEEN, and `click_time` on the other.

hidden:
  - name: two clicks and two purchases across midnight
    events:
      - { table: clicks, row: [501, 9001, "2024-03-01 23:45:00"] }
      - { table: clicks, row: [502, 9001, "2024-03-01 23:44:00"] }
      - { table: purchases, row: [601, 9001, "2024-03-02 00:15:00"], emits: [+I] }
      - { table: purchases, row: [602, 9001, "2024-03-02 00:14:00"], emits: [+I, +I] }
      - { table: purchases, row: [603, 9001, "2024-03-02 23:50:00"] }
