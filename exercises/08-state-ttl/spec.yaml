# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Pair requests with responses, and forget them after an hour
accepts: [sql, ts]

tables:
  requests:
    columns:
      request_id: INT NOT NULL
      path: STRING NOT NULL
      proc_time: AS PROCTIME()
  responses:
    columns:
      response_id: INT NOT NULL
      request_id: INT NOT NULL
      status: INT NOT NULL
      proc_time: AS PROCTIME()

output:
  mode: append
  columns:
    request_id: INT
    path: STRING
    response_id: INT
    status: INT

batch: |
  SELECT q.request_id, q.path, r.response_id, r.status
  FROM requests_history q
  JOIN responses_history r ON q.request_id = r.request_id
    AND r._proctime > q._proctime - INTERVAL 1 HOUR
    AND r._proctime < q._proctime + INTERVAL 1 HOUR

state: { clock: running }

scenarios:
  - name: responses after 59 and 61 minutes
    events:
      - { table: requests, row: [1, /pay] }
      - { wait: 59min }
      - { table: responses, row: [11, 1, 503], emits: [+I] }
      - { wait: 2min }
      - { table: responses, row: [12, 1, 200] }

  - name: responses arrive before their requests
    events:
      - { table: responses, row: [11, 1, 200] }
      - { table: responses, row: [12, 2, 404] }
      - { wait: 59min }
      - { table: requests, row: [1, /pay], emits: [+I] }
      - { wait: 2min }
      - { table: requests, row: [2, /cart] }

  - name: each row has its own hour, to the second
    events:
      - { table: responses, row: [21, 1, 503] }
      - { wait: 2s }
      - { table: responses, row: [22, 1, 503] }
      - { wait: 3599s }
      - { table: requests, row: [1, /pay], emits: [+I] }
      - { wait: 3599s }
      - { table: responses, row: [23, 1, 503], emits: [+I] }
      - { wait: 2s }
      - { table: responses, row: [24, 1, 200] }

generate:
  # At exactly an hour, a TTL and an interval join differ.
  neverApart: [1h]
  typical: { waits: [25min] }
  tables:
    requests:
      columns:
        request_id: { unique: true, rising: false }
        path: { typical: [/pay, /cart, /login] }
    responses:
      columns:
        response_id: { unique: true, rising: false }
        request_id: { typical: { references: requests.request_id } }
        status: { typical: [200, 404, 503] }
