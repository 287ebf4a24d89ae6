# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4, needs: convergence }
  convergence: { points: 6, needs: changelog }

starter: { fails: [changelog, convergence], diagnosis: [watermark-delay-too-short] }

hints:
  - Run `grade replay exercises/15-late-data`. What becomes of fare 3, and of fare 5?
  - The table of arrivals gives the delay. Then each fare has to pass one of two filters, and never both or neither.
  - A fare is late if paid_at <= CURRENT_WATERMARK(paid_at). Filter the others in a view before the window, and mind the NULL.

hidden:
  - name: a fare three days late, and one a millisecond early
    disorder: true
    events:
      - { table: fares, row: [71, 100000, "2024-03-04 14:04:59.998"] }
      - { table: fares, row: [72, 17, "2024-03-04 13:59:59.999"] }
      - { table: fares, row: [73, 19, "2024-03-01 14:05:00"], emits: { late_fares: [+I] } }
      - { table: fares, row: [74, 23, "2024-03-04 14:06:00"], emits: { hourly: [+I] } }
    atEnd: { hourly: [+I] }
