# yaml-language-server: $schema=../../schemas/spec.schema.json
version: 1
title: Predict the changelog of an outer join
accepts: [changelog]

tables:
  talks:
    columns:
      talk_id: INT NOT NULL
      speaker: STRING NOT NULL
  bookings:
    columns:
      talk_id: INT NOT NULL
      room: STRING NOT NULL

output:
  mode: updating
  converge: every-event
  columns:
    speaker: STRING
    room: STRING

batch: |
  SELECT t.speaker, b.room
  FROM talks t
  LEFT JOIN bookings b ON t.talk_id = b.talk_id

scenarios:
  - name: three talks and three bookings
    events:
      - { table: talks, row: [1, ada], emits: [+I] }
      - { table: bookings, row: [1, attic], emits: [-D, +I] }
      - { table: bookings, row: [2, hall] }
      - { table: talks, row: [2, bo], emits: [+I] }
      - { table: bookings, row: [1, cellar], emits: [+I] }
      - { table: talks, row: [3, cy], emits: [+I] }
