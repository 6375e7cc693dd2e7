id: w2j6fa9v
summary: Payment webhooks arrive twice and out of order; deduplicate by event id
kind: lesson
tags: [payments, webhooks]
created: 2026-06-11T10:48:00Z
content: |
  The provider retries any webhook that takes over 5 s, and "captured" can come before "authorized".
  Insert the event id into payment_events first, in the same transaction, and stop on a conflict.
  Then read the payment's state from the provider instead of trusting the event's.
why: A retried "captured" event once shipped 41 orders twice.
apply: When adding or changing a webhook handler.
