id: c8r3ze4n
summary: Checkout timeouts under load came from a tax call inside the transaction
kind: solution
tags: [checkout, database, performance]
created: 2026-07-17T19:03:00Z
content: |
  Symptom: "HikariPool-1 - Connection is not available, request timed out after 30000ms" during sales.
  Cause: placeOrder called the tax service while it held a database connection.
  Fix: get the tax quote first, then open the transaction. A connection is now held for 15 ms, not 900.
  Raising maximumPoolSize does not help: six pods of 15 already come close to max_connections.
why: A slow remote call inside a transaction holds its connection for the whole wait.
apply: When the pool runs dry, look for network calls in @Transactional methods.
