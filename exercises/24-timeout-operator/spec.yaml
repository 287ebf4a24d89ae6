# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Report a device that falls silent
accepts: [ts]

tables:
  heartbeats:
    columns:
      device: INT NOT NULL
      celsius: INT NOT NULL
      sent_at: TIMESTAMP(3)
    watermark: { column: sent_at, delay: 1min }

output:
  mode: append
  columns:
    device: INT
    celsius: INT
    alarm_time: TIMESTAMP(3)

batch: |
  SELECT device, celsius, _proctime + INTERVAL 5 MINUTE AS alarm_time
  FROM heartbeats_history
  QUALIFY alarm_time <= coalesce(lead(_proctime) OVER (PARTITION BY device ORDER BY _event), (SELECT _proctime FROM _clock))

scenarios:
  - name: the only freezer loses power
    events:
      - { table: heartbeats, row: [1, -18, "2025-01-01 00:00:00"] }
      - { wait: 299s }
      - { wait: 1s, emits: [+I] }
      - { wait: 1h }
    atEnd: []

  - name: one freezer keeps beating, and another comes back
    events:
      - { table: heartbeats, row: [1, -18, "2025-01-01 00:00:00"] }
      - { table: heartbeats, row: [2, -20, "2025-01-01 00:00:00"] }
      - { wait: 3min }
      - { table: heartbeats, row: [1, -17, "2025-01-01 00:03:00"] }
      - { wait: 3min, emits: [+I] }
      - { table: heartbeats, row: [1, -16, "2025-01-01 00:06:00"] }
      - { table: heartbeats, row: [2, -9, "2025-01-01 00:06:00"] }
      - { wait: 5min, emits: [+I, +I] }
    atEnd: []

  - name: a slow clock, two heartbeats at once, and no time to tell
    events:
      - { table: heartbeats, row: [1, -1, "2024-12-31 23:30:00"] }
      - { table: heartbeats, row: [1, 0, "2024-12-31 23:29:30"] }
      - { wait: 100d, emits: [+I] }
      - { table: heartbeats, row: [1, 4, "2025-04-10 23:30:00"] }
    atEnd: []

generate:
  gaps: [5min]
  tables:
    heartbeats:
      columns:
        device: { typical: { fresh: true } }
        celsius: { typical: { range: [-25, 5] } }

state: { clock: running }
