# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4, needs: convergence }
  convergence: { points: 6, needs: changelog }

starter: { fails: [changelog, convergence], diagnosis: [wrong-kind-of-window] }

hints:
  - Run `grade replay exercises/18-sessions`. Ada never pauses for thirty minutes. How many visits does she get?
  - A visit ends after a pause, and not at a time on the clock. Whose pause?
  - Read from SESSION over `clicks PARTITION BY user_id`, and group by the user and both of the window's bounds.

hidden:
  - name: a double click, and a visit that starts earlier than it seemed
    events:
      - { table: clicks, row: [dee, "2024-03-01 23:55:00"] }
      - { table: clicks, row: [dee, "2024-03-01 23:55:00"] }
      - { table: clicks, row: [dee, "2024-03-01 23:36:00"] }
      - { table: clicks, row: [eve, "2024-03-02 00:20:00"] }
      - { table: clicks, row: [dee, "2024-03-02 00:45:00"], emits: [+I] }
    atEnd: [+I, +I]
