# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4, needs: convergence }
  convergence: { points: 6 }

starter: { fails: [changelog, convergence], diagnosis: [table-not-versioned] }

hints:
  - Customer 7 has two records on the topic. What in your CREATE TABLE tells Flink that the second replaces the first, and from when?
  - A temporal join needs three things of the table, a changelog, a primary key and a watermark. The README lists the connectors that give a changelog.
  - Add the key and a watermark with the README's delay to the column list, change the connector, and then join as in exercise 03.

hidden:
  - name: the delay is right to the second
    events:
      - { table: orders, row: [51, 40, "2024-03-01 14:00:00"] }
      - { table: orders, row: [52, 41, "2024-03-01 14:20:00"] }
      - { table: customers, row: [41, 12 Quay Side, ME, "2024-03-01 14:04:59"] }
      - { table: customers, row: [40, 77 Dune Way, NV, "2024-03-01 14:00:00"] }
      - { table: customers, kind: +U, row: [41, 5 Fort Hill, VT, "2024-03-01 14:05:00"], emits: [+I] }
    atEnd: [+I]
