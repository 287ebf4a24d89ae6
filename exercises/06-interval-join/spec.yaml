# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Credit each purchase to the clicks just before it

tables:
  clicks:
    columns:
      click_id: INT NOT NULL
      visitor: INT NOT NULL
      click_time: TIMESTAMP(3)
    watermark: { column: click_time, delay: 5min }
  purchases:
    columns:
      purchase_id: INT NOT NULL
      visitor: INT NOT NULL
      purchase_time: TIMESTAMP(3)
    watermark: { column: purchase_time, delay: 5min }

output:
  mode: append
  columns:
    click_id: INT
    purchase_id: INT

batch: |
  SELECT c.click_id, p.purchase_id
  FROM clicks c
  JOIN purchases p ON c.visitor = p.visitor
    AND date_diff('minute', c.click_time, p.purchase_time) BETWEEN 0 AND 30

state: { clock: frozen }

scenarios:
  - name: purchases after 10, 30 and 31 minutes
    events:
      - { table: clicks, row: [1, 70, "2024-03-01 09:00:00"] }
      - { table: purchases, row: [11, 70, "2024-03-01 09:10:00"], emits: [+I] }
      - { table: purchases, row: [12, 80, "2024-03-01 09:15:00"] }
      - { table: purchases, row: [13, 70, "2024-03-01 09:30:00"], emits: [+I] }
      - { table: purchases, row: [14, 70, "2024-03-01 09:31:00"] }

  - name: a purchase arrives before its clicks
    events:
      - { table: purchases, row: [11, 70, "2024-03-01 09:20:00"] }
      - { table: clicks, row: [1, 70, "2024-03-01 09:05:00"], emits: [+I] }
      - { table: clicks, row: [2, 70, "2024-03-01 09:20:00"], emits: [+I] }
      - { table: clicks, row: [3, 70, "2024-03-01 09:21:00"] }

generate:
  gaps: [30min]
  tick: 1min
  tables:
    clicks:
      columns:
        click_id: { unique: true, rising: false }
        visitor: { typical: { fresh: true } }
    purchases:
      columns:
        purchase_id: { unique: true, rising: false }
        visitor: { typical: { references: clicks.visitor } }
