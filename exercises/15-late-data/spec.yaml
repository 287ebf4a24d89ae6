# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Close each hour on time, and lose no late fare

tables:
  fares:
    declaredBy: student
    columns:
      fare_id: INT
      cents: INT
      paid_at: TIMESTAMP(3)
    watermark: { column: paid_at, delay: 5min }

sinks:
  hourly:
    mode: append
    columns:
      hour_start: TIMESTAMP(3)
      takings: INT
    batch: |
      SELECT date_trunc('hour', paid_at) AS hour_start, sum(cents) AS takings
      FROM fares_history
      WHERE _watermark IS NULL OR paid_at > _watermark
      GROUP BY hour_start
  late_fares:
    mode: append
    columns:
      fare_id: INT
      cents: INT
      paid_at: TIMESTAMP(3)
    batch: |
      SELECT fare_id, cents, paid_at
      FROM fares_history
      WHERE paid_at <= _watermark

scenarios:
  - name: one fare from a tunnel, and one from a garage
    disorder: true
    events:
      - { table: fares, row: [1, 1000, "2024-03-01 09:30:00"] }
      - { table: fares, row: [2, 200, "2024-03-01 10:02:00"] }
      - { table: fares, row: [3, 30, "2024-03-01 09:58:00"] }
      - { table: fares, row: [4, 400, "2024-03-01 10:05:00"], emits: { hourly: [+I] } }
      - { table: fares, row: [5, 5, "2024-03-01 09:15:00"], emits: { late_fares: [+I] } }
    atEnd: { hourly: [+I] }

  - name: late, while its hour is still open
    disorder: true
    events:
      - { table: fares, row: [1, 1000, "2024-03-01 09:30:00"] }
      - { table: fares, row: [2, 200, "2024-03-01 09:25:01"] }
      - { table: fares, row: [3, 30, "2024-03-01 09:25:00"], emits: { late_fares: [+I] } }
      - { table: fares, row: [4, 400, "2024-03-01 10:04:59"] }
      - { wait: 100d }
      - { table: fares, row: [5, 5, "2024-06-09 09:00:00"], emits: { hourly: [+I, +I] } }
    atEnd: { hourly: [+I] }

generate:
  gaps: [5min, 1h]
  disorder: true
  tables:
    fares:
      columns:
        fare_id: { nulls: false, typical: { unique: true } }
        cents: { nulls: false, range: [1, 100000], typical: { range: [500, 4000] } }
