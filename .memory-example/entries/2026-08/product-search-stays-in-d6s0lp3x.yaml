id: d6s0lp3x
summary: Product search stays in PostgreSQL; Elasticsearch was tried and dropped
kind: decision
tags: [search, database]
created: 2026-08-04T13:15:00Z
content: |
  Search uses a tsvector column, with pg_trgm for typos. It answers in 40 ms on our 30,000 products.
  A trial of Elasticsearch ranked no better, and showed sold-out items whenever its sync lagged.
why: A second store has to be kept in step with stock and prices, and nobody is on call for it.
apply: Reopen this past 500,000 products, or if search passes 200 ms.
