id: g7r2m4xq
summary: "Never reset the staging database: it is #1 for demos"
kind: guardrail
tags: [database, "no", "1.10"]
created: 2026-12-25T09:30:00Z
content: |
  Sales keeps its demo shops in staging.

  ---
  	make restore  # 数据库
why: A reset takes a day to undo.
apply: |-
  Before a migration.
  Before seeding.
files:
  - path: db/reset.sh
    seen: v1:3f2a91c0d4e1b7a85c60
  - path: db/migrations
severity: critical
on_commands:
  - make db-reset*
  - "* drop table a,b"
on_paths:
  - "*.sql"
status: proposed
supersedes: [p4t8wz1c]
pinned: true
confidence: 0.85
source: docs/staging.md
secrets: [password]
x-review:
  owners:
    - data team
  ticket: "0123"
