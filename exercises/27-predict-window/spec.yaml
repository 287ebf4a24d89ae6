# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Predict when a window closes
accepts: [changelog]

tables:
  entries:
    columns:
      visitors: INT NOT NULL
      entry_time: TIMESTAMP(3)
    watermark: { column: entry_time, delay: 2min }

output:
  mode: append
  columns:
    since: TIMESTAMP(3)
    total: INT

batch: |
  SELECT time_bucket(INTERVAL 10 MINUTE, entry_time) AS since, sum(visitors) AS total
  FROM entries
  GROUP BY since

scenarios:
  - name: a morning at the door
    events:
      - { table: entries, row: [2, "2024-03-01 09:03:00"] }
      - { table: entries, row: [1, "2024-03-01 09:10:00"] }
      - { table: entries, row: [4, "2024-03-01 09:09:00"] }
      - { table: entries, row: [3, "2024-03-01 09:12:00"], emits: [+I] }
      - { wait: 1h }
      - { table: entries, row: [5, "2024-03-01 09:41:00"], emits: [+I] }
    atEnd: [+I]
