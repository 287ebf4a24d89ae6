# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 6, needs: convergence }
  convergence: { points: 4, needs: changelog }

starter: { fails: [changelog], diagnosis: [quiet-table-holds-watermark] }

hints:
  - Run `grade replay exercises/16-quiet-source`. The shop's watermark passes 09:10. Where is the kiosk's?
  - The query is right. It needs a setting that tells Flink when to stop waiting for a table.
  - Set the idle timeout above the query. It must outlast the longest stall, and be over within five minutes.

hidden:
  - name: the shop's link stalls at midnight
    events:
      - { table: shop, row: [31, "2024-03-01 23:59:00"] }
      - { wait: 119s }
      - { table: kiosk, row: [37, "2024-03-02 00:01:00"] }
      - { table: shop, row: [41, "2024-03-01 23:59:59.999"] }
      - { table: shop, row: [43, "2024-03-02 00:01:00"], emits: [+I] }
    atEnd: [+I]
