id: s1v7em2q
summary: Staging is rebuilt from masked production data every Monday at 03:00 UTC
kind: infrastructure
tags: [staging, database]
created: 2026-09-08T07:55:00Z
content: |
  The refresh-staging job drops the database, restores Sunday's backup and masks customer data.
  Test data that must survive belongs in api/db/seed/staging.sql.
  Staging sends no mail: read it at https://mail.staging.shop.example.
apply: Before setting up data for a demo, or when staging data has vanished.
