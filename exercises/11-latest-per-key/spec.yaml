# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Show where each truck is now

tables:
  reports:
    columns:
      report_id: INT NOT NULL
      truck: STRING NOT NULL
      city: STRING NOT NULL
      fuel: INT NOT NULL
      report_time: TIMESTAMP(3)
    watermark: { column: report_time, delay: 10min }

output:
  mode: updating
  compare: net
  converge: every-event
  columns:
    truck: STRING
    city: STRING
    fuel: INT
    report_time: TIMESTAMP(3)

batch: |
  SELECT truck, city, fuel, report_time
  FROM reports
  QUALIFY row_number() OVER (PARTITION BY truck ORDER BY report_time DESC, report_id DESC) = 1

state: { clock: frozen }

scenarios:
  - name: a truck drives on
    events:
      - { table: reports, row: [1, T1, Lyon, 80, "2024-03-01 09:00:00"], emits: [+I] }
      - { table: reports, row: [2, T2, Nice, 55, "2024-03-01 09:30:00"], emits: [+I] }
      - { table: reports, row: [3, T1, Dijon, 60, "2024-03-01 11:00:00"], emits: [-D, +I] }

  - name: an older report arrives last
    events:
      - { table: reports, row: [1, T1, Paris, 40, "2024-03-01 09:08:00"], emits: [+I] }
      - { table: reports, row: [2, T1, Orly, 42, "2024-03-01 09:00:00"] }

  - name: two reports with the same time
    events:
      - { table: reports, row: [1, T1, Lyon, 80, "2024-03-01 09:00:00"], emits: [+I] }
      - { table: reports, row: [2, T1, Lyon, 79, "2024-03-01 09:00:00"], emits: [-D, +I] }

  - name: a truck stands still for a hundred days
    events:
      - { table: reports, row: [1, T1, Lyon, 80, "2024-03-01 09:00:00"], emits: [+I] }
      - { wait: 100d }
      - { table: reports, row: [2, T1, Lyon, 78, "2024-06-09 09:00:00"], emits: [-D, +I] }

generate:
  # DuckDB answers after every event, so a few short scenarios keep grading quick.
  scenarios: 3
  events: 20
  gaps: [10min]
  typical: { waits: [] }
  tables:
    reports:
      columns:
        report_id: { unique: true }
        truck: { typical: [T1, T2, T3, T4] }
        city: { typical: [Lyon, Nice, Dijon, Paris, Lille] }
        fuel: { typical: { range: [0, 100] } }
