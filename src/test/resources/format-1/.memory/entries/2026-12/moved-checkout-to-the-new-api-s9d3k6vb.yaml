id: s9d3k6vb
summary: Moved checkout to the new API
kind: session
created: 2026-12-24T17:05:09.250Z
content: "The build printed \u001b[31mFAILED\n\
  \ twice."
session:
  id: 7c1e-run
  task: Move checkout
  outcome: partial
  errors:
    - "Timeout: 30 s"
  approaches:
    - Raised the pool size
  next_steps:
    - |-
      Retry refunds,
      then remove the old client
