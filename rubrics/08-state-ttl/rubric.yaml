# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3, needs: convergence }
  convergence: { points: 4 }
  state: { points: 3, needs: convergence }

starter: { fails: [changelog, convergence, state], diagnosis: [settings-do-not-shrink-state] }

hints:
  - Request 1 is still in the join's state after 61 minutes. Does either SET line ever remove a row?
  - The join has to evict rows by the wall clock, on both of its sides, after just the time that the batch model allows.
  - One setting gives all the state of a query a time to live. The join itself can stay as it is.

hidden:
  - name: each response has a time of its own
    events:
      - { table: responses, row: [701, 90, 500] }
      - { wait: 30min }
      - { table: responses, row: [702, 90, 502] }
      - { table: responses, row: [703, 90, 502] }
      - { wait: 1801s }
      - { table: requests, row: [90, /export], emits: [+I, +I] }
      - { wait: 3599s }
      - { table: responses, row: [704, 90, 201], emits: [+I] }
