# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Predict the changelog of a count
accepts: [changelog]

tables:
  loans:
    columns:
      branch: STRING NOT NULL
      title: STRING

output:
  mode: updating
  converge: every-event
  columns:
    branch: STRING
    books: BIGINT

batch: |
  SELECT branch, count(*) AS books
  FROM loans
  GROUP BY branch

scenarios:
  - name: a morning at two branches
    events:
      - { table: loans, row: [north, Emma], emits: [+I] }
      - { table: loans, row: [south, Dune], emits: [+I] }
      - { table: loans, row: [north, Ulysses], emits: [-U, +U] }
      - { table: loans, row: [north, Emma], emits: [-U, +U] }
      - { table: loans, row: [south, null], emits: [-U, +U] }
      - { table: loans, row: [west, Emma], emits: [+I] }
