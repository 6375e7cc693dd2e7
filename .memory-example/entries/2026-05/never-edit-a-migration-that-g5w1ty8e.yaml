id: g5w1ty8e
summary: Never edit a migration that is on main; add a new one
kind: guardrail
tags: [database, migrations]
created: 2026-05-06T16:22:00Z
content: |
  Files in api/db/migration are frozen once merged, comments and white space included.
  Undo a mistake with a new migration. `flyway repair` only hides the difference.
why: Flyway compares checksums at start, so one edited file stops every production pod from booting.
apply: Before changing any existing migration.
severity: critical
on_commands: [flyway repair*, flyway clean*]
on_paths: [api/db/migration/]
