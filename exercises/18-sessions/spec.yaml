# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Report each visit when the visitor has left

tables:
  clicks:
    columns:
      user_id: STRING NOT NULL
      click_time: TIMESTAMP(3)
    watermark: { column: click_time, delay: 20min }

output:
  mode: append
  columns:
    user_id: STRING
    started: TIMESTAMP(3)
    n: BIGINT

batch: |
  WITH marked AS (
    SELECT *, click_time > lag(click_time) OVER (PARTITION BY user_id ORDER BY click_time) + INTERVAL 30 MINUTE AS paused
    FROM clicks
  ), numbered AS (
    SELECT *, count(*) FILTER (paused) OVER (PARTITION BY user_id ORDER BY click_time) AS visit
    FROM marked
  )
  SELECT user_id, min(click_time) AS started, count(*) AS n
  FROM numbered
  GROUP BY user_id, visit

scenarios:
  - name: one user stays while another leaves
    events:
      - { table: clicks, row: [ada, "2024-03-01 09:10:00"] }
      - { table: clicks, row: [bo, "2024-03-01 09:20:00"] }
      - { table: clicks, row: [ada, "2024-03-01 09:35:00"] }
      - { table: clicks, row: [ada, "2024-03-01 10:00:00"] }
      - { table: clicks, row: [bo, "2024-03-01 10:10:00"], emits: [+I] }
    atEnd: [+I, +I]

  - name: a click out of order joins two visits
    events:
      - { table: clicks, row: [ada, "2024-03-01 09:00:00"] }
      - { table: clicks, row: [ada, "2024-03-01 09:40:00"] }
      - { table: clicks, row: [ada, "2024-03-01 09:25:00"] }
      - { table: clicks, row: [bo, "2024-03-01 10:29:59"] }
      - { table: clicks, row: [bo, "2024-03-01 10:30:00"], emits: [+I] }
    atEnd: [+I]

  - name: a pause of thirty minutes, and one a second longer
    events:
      - { table: clicks, row: [ada, "2024-03-01 09:00:00"] }
      - { table: clicks, row: [ada, "2024-03-01 09:30:00"] }
      - { table: clicks, row: [ada, "2024-03-01 10:00:01"] }
      - { wait: 100d }
      - { table: clicks, row: [ada, "2024-06-09 09:00:00"], emits: [+I, +I] }
    atEnd: [+I]

generate:
  gaps: [30min]
  tick: 1s
  tables:
    clicks:
      columns:
        user_id: { typical: [ada, bo, cy] }
