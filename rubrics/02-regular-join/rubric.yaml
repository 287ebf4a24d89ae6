# yaml-language-server: $schema=../../schemas/rubric.schema.json
version: 1
checks:
  changelog: { points: 4 }
  convergence: { points: 6 }

starter: { fails: [changelog, convergence], diagnosis: [where-undoes-outer-join] }

hints:
  - An order has no shipment yet. What is `s.status` in its row, and what does WHERE make of that?
  - WHERE runs after the join, so it removes orders. You want to remove only shipments.
  - Test the status where the join decides what is a match, or filter the shipments before they are joined.

hidden:
  - name: two parcels by one carrier are cancelled in turn
    events:
      - { table: shipments, row: [801, 77, PostNL, cancelled] }
      - { table: orders, row: [77, noor], emits: [+I] }
      - { table: shipments, row: [802, 77, GLS, booked], emits: [-D, +I] }
      - { table: shipments, row: [803, 77, GLS, sent], emits: [+I] }
      - { table: shipments, kind: +U, row: [802, 77, GLS, cancelled], emits: [-D] }
      - { table: shipments, kind: +U, row: [803, 77, GLS, cancelled], emits: [-D, +I] }
