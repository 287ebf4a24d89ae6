# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 3, needs: convergence }
  convergence: { points: 2 }

starter: { fails: [changelog, convergence], diagnosis: [window-closes-early] }

hints:
  - Run `grade replay exercises/27-predict-window`. Its last column is the watermark after each event.
  - The first window ends at 09:10. Which event is the first to bring the watermark that far?
  - Three windows have rows, so there are three changes in all. A row of 09:10 sharp is in the second window.
