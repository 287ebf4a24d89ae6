# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Keep reporting when one till falls silent

tables:
  shop:
    columns:
      cents: INT NOT NULL
      paid_at: TIMESTAMP(3)
    watermark: { column: paid_at, delay: 1min }
  kiosk:
    columns:
      cents: INT NOT NULL
      paid_at: TIMESTAMP(3)
    watermark: { column: paid_at, delay: 1min }

output:
  mode: append
  columns:
    since: TIMESTAMP(3)
    takings: INT

batch: |
  SELECT time_bucket(INTERVAL 10 MINUTE, paid_at) AS since, sum(cents) AS takings
  FROM (SELECT * FROM shop UNION ALL SELECT * FROM kiosk)
  GROUP BY since

scenarios:
  - name: the kiosk shuts
    events:
      - { table: kiosk, row: [250, "2024-03-01 09:06:00"] }
      - { wait: 2min }
      - { table: shop, row: [900, "2024-03-01 09:08:00"] }
      - { wait: 2min }
      - { table: shop, row: [400, "2024-03-01 09:10:00"] }
      - { wait: 61s }
      - { table: shop, row: [400, "2024-03-01 09:11:01"], emits: [+I] }
    atEnd: [+I]

  - name: the kiosk's link stalls for two minutes
    events:
      - { table: kiosk, row: [250, "2024-03-01 09:09:00"] }
      - { wait: 1min }
      - { table: shop, row: [900, "2024-03-01 09:10:00"] }
      - { wait: 1min }
      - { table: shop, row: [400, "2024-03-01 09:11:00"] }
      - { table: kiosk, row: [250, "2024-03-01 09:09:00"] }
      - { table: kiosk, row: [150, "2024-03-01 09:11:00"], emits: [+I] }
    atEnd: [+I]

  - name: the shop shuts, and opens again
    events:
      - { table: shop, row: [700, "2024-03-01 17:05:00"] }
      - { table: kiosk, row: [250, "2024-03-01 17:05:00"] }
      - { wait: 2min }
      - { table: kiosk, row: [150, "2024-03-01 17:07:00"] }
      - { wait: 2min }
      - { table: kiosk, row: [150, "2024-03-01 17:09:00"] }
      - { wait: 2min }
      - { table: kiosk, row: [300, "2024-03-01 17:11:00"], emits: [+I] }
      - { table: shop, row: [100, "2024-03-01 17:11:00"] }
    atEnd: [+I]

generate:
  gaps: [10min]
  # A generated pause could be a stall that is longer than the exercise allows.
  waits: []
  tables:
    shop: { columns: { cents: { range: [1, 100000], typical: { range: [100, 900] } } } }
    kiosk: { columns: { cents: { range: [1, 100000], typical: { range: [100, 900] } } } }
