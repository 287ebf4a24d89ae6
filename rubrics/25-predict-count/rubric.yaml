# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 2 }
  convergence: { points: 3 }

starter: { fails: [changelog, convergence], diagnosis: [update-without-retraction] }

hints:
  - Run `grade replay exercises/25-predict-count`. How many rows does the north branch have once your changes are folded?
  - A +U only adds a row. Something has to take the old row away first.
  - A branch's first loan is one +I. Each later one is a -U that repeats the old row, then a +U with the new count.
