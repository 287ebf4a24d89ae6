# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Pass on each customer sale, once
accepts: [sql, ts]

tables:
  sales:
    columns:
      product: STRING NOT NULL
      price: DECIMAL(8, 2) NOT NULL
      quantity: INT NOT NULL
      coupon: STRING

output:
  mode: append
  converge: every-event
  columns:
    product: STRING
    total: DECIMAL(18, 2)

batch: |
  SELECT product, price * quantity AS total
  FROM sales
  WHERE coupon IS DISTINCT FROM 'STAFF'

scenarios:
  - name: two equal sales
    events:
      - { table: sales, row: [tea, 3.50, 2, SPRING], emits: [+I] }
      - { table: sales, row: [cake, 4.00, 1, STAFF] }
      - { table: sales, row: [tea, 3.50, 2, SPRING], emits: [+I] }

  - name: a sale with no coupon
    events:
      - { table: sales, row: [cake, 4.00, 3, null], emits: [+I] }
      - { table: sales, row: [tea, 3.50, 1, STAFF] }

  - name: a free sample, and coupons that are not the staff's
    events:
      - { table: sales, row: [water, 0.00, 1, ""], emits: [+I] }
      - { table: sales, row: [soup, 6.20, 1, staff], emits: [+I] }
      - { table: sales, row: [soup, 6.20, 2, STAFFORD], emits: [+I] }

generate:
  # DuckDB answers after every event, so a few short scenarios keep grading quick.
  scenarios: 3
  events: 20
  tables:
    sales:
      columns:
        product: { typical: [tea, cake, soup] }
        price: { typical: [0.99, 3.50, 4.00, 12.25] }
        quantity: { typical: { range: [1, 4] } }
        coupon: { typical: { values: [STAFF, SPRING, STAFFORD, staff], nulls: true } }
