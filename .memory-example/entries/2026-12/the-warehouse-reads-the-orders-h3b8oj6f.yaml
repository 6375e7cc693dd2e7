id: h3b8oj6f
summary: The warehouse reads the orders_export view by column position
tags: [orders, database, warehouse]
created: 2026-12-01T12:09:00Z
content: |
  Nothing in this repository uses orders_export, but the warehouse's system polls it every ten minutes.
  Add columns only at the end, and never remove or reorder one.
why: A shifted column raises no error on our side. Parcels just get the wrong labels.
apply: When a migration touches orders, order_lines or addresses.
