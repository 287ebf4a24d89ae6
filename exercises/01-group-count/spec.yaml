# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Count each user's clicks
accepts: [sql, ts]

tables:
  clicks:
    columns:
      user_id: STRING NOT NULL
      page: STRING
      click_time: TIMESTAMP(3)
    watermark: { column: click_time, delay: 5min }

output:
  mode: updating
  converge: every-event
  columns:
    user_id: STRING
    n: BIGINT

batch: |
  SELECT user_id, count(*) AS n
  FROM clicks
  GROUP BY user_id

scenarios:
  - name: x, y, x
    events:
      - { table: clicks, row: [x, /home, "2024-03-01 09:00:00"], emits: [+I] }
      - { table: clicks, row: [y, /home, "2024-03-01 09:01:00"], emits: [+I] }
      - { table: clicks, row: [x, /cart, "2024-03-01 09:02:00"], emits: [-U, +U] }

  - name: a click with no page, and a double click
    events:
      - { table: clicks, row: [x, /home, "2024-03-01 09:00:00"], emits: [+I] }
      - { table: clicks, row: [x, null, "2024-03-01 09:10:00"], emits: [-U, +U] }
      - { table: clicks, row: [y, /cart, "2024-03-01 11:00:00"], emits: [+I] }
      - { table: clicks, row: [y, /cart, "2024-03-01 11:00:00"], emits: [-U, +U] }

  - name: a user comes back after a hundred days
    events:
      - { table: clicks, row: [x, /home, "2024-03-01 09:00:00"], emits: [+I] }
      - { wait: 100d }
      - { table: clicks, row: [x, /home, "2024-06-09 09:00:00"], emits: [-U, +U] }
      - { table: clicks, row: [X, /home, "2024-06-09 09:01:00"], emits: [+I] }

generate:
  # DuckDB answers after every event, so a few short scenarios keep grading quick.
  scenarios: 3
  events: 20
  gaps: [1h]
  typical: { waits: [] }
  tables:
    clicks:
      columns:
        user_id: { typical: [x, y, z, ada, bo] }
