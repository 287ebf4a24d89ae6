# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Subtract each meter's previous reading

tables:
  readings:
    columns:
      meter: STRING NOT NULL
      kwh: INT NOT NULL
      read_time: TIMESTAMP(3)
      proc_time: AS PROCTIME()
    watermark: { column: read_time, delay: 10min }

output:
  mode: append
  columns:
    meter: STRING
    read_time: TIMESTAMP(3)
    used: INT

batch: |
  SELECT r.meter, r.read_time, r.kwh - earlier.kwh AS used
  FROM readings r
  ASOF LEFT JOIN readings earlier ON r.meter = earlier.meter AND r.read_time > earlier.read_time

scenarios:
  - name: a reading overtakes an earlier one
    events:
      - { table: readings, row: [attic, 100, "2024-03-01 09:00:00"] }
      - { table: readings, row: [attic, 130, "2024-03-01 09:20:00"], emits: [+I] }
      - { table: readings, row: [attic, 110, "2024-03-01 09:15:00"] }
      - { table: readings, row: [barn, 7, "2024-03-01 09:30:00"], emits: [+I, +I] }
    atEnd: [+I]

  - name: a meter is silent for a hundred days, and then replaced
    events:
      - { table: readings, row: [attic, 100, "2024-03-01 09:00:00"] }
      - { table: readings, row: [barn, 7, "2024-03-01 09:09:59"] }
      - { table: readings, row: [barn, 7, "2024-03-01 09:10:00"], emits: [+I] }
      - { table: readings, row: [barn, 9, "2024-03-01 09:20:00"], emits: [+I, +I] }
      - { wait: 100d }
      - { table: readings, row: [attic, 900, "2024-06-09 09:00:00"], emits: [+I] }
      - { table: readings, row: [attic, 0, "2024-06-09 09:05:00"] }
    atEnd: [+I, +I]

generate:
  gaps: [10min]
  tables:
    readings:
      ties: false
      columns:
        meter: { typical: [attic, barn, cellar] }
        kwh: { range: [0, 1000000], typical: { range: [0, 900] } }

state: { clock: frozen }
