# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 6, needs: convergence }
  convergence: { points: 4, needs: changelog }

starter: { fails: [changelog], diagnosis: [no-sink] }

hints:
  - A SELECT shows its changelog to whoever ran it. What would put it on a topic?
  - The sink has to know which record a new count replaces. Which columns of the result stay the same while the count changes?
  - Write two statements, a CREATE TABLE like the README's with the result's columns and its grain as the key, and an INSERT INTO followed by the query.

hidden:
  - name: a customer leaves and comes back
    events:
      - { table: open_orders, row: [61, noor], emits: [+I] }
      - { table: open_orders, kind: -D, row: [61, noor], emits: [-D] }
      - { table: open_orders, row: [62, noor], emits: [+I] }
      - { table: open_orders, row: [63, noor], emits: [-D, +I] }
      - { table: open_orders, row: [64, noor], emits: [-D, +I] }
      - { table: open_orders, kind: -D, row: [62, noor], emits: [-D, +I] }
