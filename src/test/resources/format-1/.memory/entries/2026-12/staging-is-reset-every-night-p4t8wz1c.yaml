id: p4t8wz1c
layer: lite
created: 2026-12-01T08:00:00Z
content: Staging is reset every night
severity: warning
status: archived
