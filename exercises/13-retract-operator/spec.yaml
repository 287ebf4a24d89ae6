# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Keep each plan's revenue over a changelog, by hand
accepts: [ts]

tables:
  subscriptions:
    source: retract
    columns:
      subscription_id: INT NOT NULL
      plan: STRING NOT NULL
      fee: DECIMAL(8, 2) NOT NULL
    primaryKey: [subscription_id]

output:
  mode: updating
  converge: every-event
  columns:
    plan: STRING
    subscribers: BIGINT
    revenue: DECIMAL(18, 2)

batch: |
  SELECT plan, count(*) AS subscribers, sum(fee) AS revenue
  FROM subscriptions
  GROUP BY plan

scenarios:
  - name: two subscribe, then both cancel
    events:
      - { table: subscriptions, row: [1, basic, 10.00], emits: [+I] }
      - { table: subscriptions, row: [2, basic, 8.50], emits: [-U, +U] }
      - { table: subscriptions, kind: -D, row: [1, basic, 10.00], emits: [-U, +U] }
      - { table: subscriptions, kind: -D, row: [2, basic, 8.50], emits: [-D] }

  - name: an upgrade empties a plan, and a free trial refills it
    events:
      - { table: subscriptions, row: [1, basic, 10.00], emits: [+I] }
      - { table: subscriptions, kind: -U, row: [1, basic, 10.00], emits: [-D] }
      - { table: subscriptions, kind: +U, row: [1, pro, 25.00], emits: [+I] }
      - { table: subscriptions, row: [2, basic, 0.00], emits: [+I] }
      - { table: subscriptions, row: [3, pro, 19.99], emits: [-U, +U] }

  - name: two who pay the same leave a trial behind
    events:
      - { table: subscriptions, row: [1, pro, 0.00], emits: [+I] }
      - { table: subscriptions, row: [2, pro, 25.00], emits: [-U, +U] }
      - { table: subscriptions, row: [4, pro, 25.00], emits: [-U, +U] }
      - { wait: 100d }
      - { table: subscriptions, kind: -D, row: [2, pro, 25.00], emits: [-U, +U] }
      - { table: subscriptions, kind: -D, row: [4, pro, 25.00], emits: [-U, +U] }

generate:
  gaps: [1h]
  typical: { waits: [] }
  tables:
    subscriptions:
      columns:
        subscription_id: { typical: { fresh: true } }
        plan: { typical: [basic, pro, team] }
        fee: { typical: { range: [0, 40] } }
