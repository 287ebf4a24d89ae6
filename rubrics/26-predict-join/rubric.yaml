# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 2 }
  convergence: { points: 3 }

starter: { fails: [changelog, convergence], diagnosis: [padded-row-missing] }

hints:
  - Work out the batch model's answer after each event. The changes are the difference from the answer before.
  - A talk with no booking has a row at once, with a NULL room. What becomes of that row when a booking arrives?
  - Only a talk's first booking deletes its padded row. A booking with no talk emits nothing, but the join remembers it.
