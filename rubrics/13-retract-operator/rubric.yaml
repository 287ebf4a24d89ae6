# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4 }
  convergence: { points: 6 }

starter: { fails: [changelog, convergence], diagnosis: [update-without-retraction] }

hints:
  - Run `grade replay exercises/13-retract-operator`, and fold the changes by hand. How many rows does basic have after event 2?
  - Every row that you emit stays until you retract that very row. And an element whose kind is -U or -D takes away from the totals.
  - Read the old totals, and work out the new ones from the element's kind. Whether each has any subscribers decides among +I, the pair -U and +U, and -D.

hidden:
  - name: a paying subscriber leaves a trial behind
    events:
      - { table: subscriptions, row: [71, studio, 0.00], emits: [+I] }
      - { table: subscriptions, row: [72, studio, 31.10], emits: [-U, +U] }
      - { table: subscriptions, kind: -U, row: [72, studio, 31.10], emits: [-U, +U] }
      - { table: subscriptions, kind: +U, row: [72, studio, 0.20], emits: [-U, +U] }
      - { table: subscriptions, kind: -D, row: [72, studio, 0.20], emits: [-U, +U] }
      - { table: subscriptions, kind: -D, row: [71, studio, 0.00], emits: [-D] }
      - { table: subscriptions, row: [73, studio, 7.70], emits: [+I] }
