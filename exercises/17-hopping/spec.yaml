# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Sum the last quarter of an hour, every five minutes

tables:
  calls:
    columns:
      tenant: STRING NOT NULL
      tokens: INT NOT NULL
      call_time: TIMESTAMP(3)
    watermark: { column: call_time, delay: 1min }

output:
  mode: append
  columns:
    tenant: STRING
    as_of: TIMESTAMP(3)
    used: INT

batch: |
  SELECT tenant, time_bucket(INTERVAL 5 MINUTE, call_time) + later AS as_of, sum(tokens) AS used
  FROM calls, (VALUES (INTERVAL 5 MINUTE), (INTERVAL 10 MINUTE), (INTERVAL 15 MINUTE)) AS copies (later)
  GROUP BY tenant, as_of

scenarios:
  - name: a call counts three times
    events:
      - { table: calls, row: [acme, 100, "2024-03-01 09:07:00"] }
      - { table: calls, row: [acme, 20, "2024-03-01 09:11:00"], emits: [+I] }
      - { table: calls, row: [acme, 3, "2024-03-01 09:22:00"], emits: [+I, +I] }
    atEnd: [+I, +I, +I]

  - name: a call out of order, and a hundred quiet days
    events:
      - { table: calls, row: [acme, 50, "2024-03-01 09:10:00"] }
      - { table: calls, row: [bolt, 7, "2024-03-01 09:09:30"] }
      - { table: calls, row: [acme, 50, "2024-03-01 09:10:59"] }
      - { wait: 100d }
      - { table: calls, row: [bolt, 1, "2024-06-09 09:00:00"], emits: [+I, +I, +I, +I, +I, +I] }
    atEnd: [+I, +I, +I]

generate:
  gaps: [5min, 15min]
  tables:
    calls:
      columns:
        tenant: { typical: [acme, bolt, core] }
        tokens: { range: [1, 100000], typical: { range: [1, 500] } }
