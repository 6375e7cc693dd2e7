id: p4t8wz1c
layer: lite
kind: project
tags: [stack]
created: 2026-03-02T09:12:00Z
content: The shop is a Spring Boot API (api/) with a Vue storefront (web/), on PostgreSQL 16 and Redis.
pinned: true
