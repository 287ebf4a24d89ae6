# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3, needs: convergence }
  convergence: { points: 4, needs: changelog }
  state: { points: 3 }

starter: { fails: [changelog, convergence, state], diagnosis: [event-time-stands-still] }

hints:
  - Run `grade replay exercises/24-timeout-operator`. An hour goes by. Where is the watermark?
  - Set the timer by the wall clock. Then think of a device that keeps beating. What becomes of its earlier timers?
  - Keep the pending timer's time in state, so that the next heartbeat can delete it. Clear the state when the alarm goes off.

hidden:
  - name: a heartbeat a millisecond before the alarm
    events:
      - { table: heartbeats, row: [70, -30, "2025-01-01 02:00:00"] }
      - { wait: 299999ms }
      - { table: heartbeats, row: [70, -31, "2025-01-01 02:05:00"] }
      - { wait: 299999ms }
      - { wait: 1ms, emits: [+I] }
    atEnd: []
