# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Spot a small payment and then a large one

tables:
  payments:
    columns:
      card: INT NOT NULL
      amount: INT NOT NULL
      pay_time: TIMESTAMP(3)
    watermark: { column: pay_time, delay: 2min }

output:
  mode: append
  columns:
    card: INT
    small_amount: INT
    large_amount: INT
    alert_time: TIMESTAMP(3)

batch: |
  SELECT card, lag(amount) OVER w AS small_amount, amount AS large_amount, pay_time AS alert_time
  FROM payments
  WINDOW w AS (PARTITION BY card ORDER BY pay_time)
  QUALIFY amount >= 10 * small_amount AND pay_time < lag(pay_time) OVER w + INTERVAL 10 MINUTE

scenarios:
  - name: a thief climbs
    events:
      - { table: payments, row: [1, 1, "2024-03-01 09:00:00"] }
      - { table: payments, row: [1, 20, "2024-03-01 09:03:00"] }
      - { table: payments, row: [2, 300, "2024-03-01 09:05:00"], emits: [+I] }
      - { table: payments, row: [1, 500, "2024-03-01 09:06:00"] }
    atEnd: [+I]

  - name: just in time, and just too slow
    events:
      - { table: payments, row: [1, 5, "2024-03-01 09:00:00"] }
      - { table: payments, row: [2, 5, "2024-03-01 09:01:00"] }
      - { table: payments, row: [1, 50, "2024-03-01 09:09:59"] }
      - { table: payments, row: [2, 50, "2024-03-01 09:11:00"] }
      - { table: payments, row: [2, 499, "2024-03-01 09:12:00"], emits: [+I] }
    atEnd: []

  - name: a payment out of order comes between the two
    events:
      - { table: payments, row: [1, 2, "2024-03-01 09:00:00"] }
      - { table: payments, row: [1, 90, "2024-03-01 09:04:00"] }
      - { table: payments, row: [1, 15, "2024-03-01 09:03:00"] }
    atEnd: []

generate:
  gaps: [10min]
  tables:
    payments:
      ties: false
      columns:
        card: { typical: { fresh: true } }
        amount: { range: [1, 1000000], typical: [1, 2, 10, 19, 20, 200, 3000] }

state: { clock: frozen }
