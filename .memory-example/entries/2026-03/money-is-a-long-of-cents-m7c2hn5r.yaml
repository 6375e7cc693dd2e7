id: m7c2hn5r
layer: lite
kind: convention
tags: [money, api]
created: 2026-03-09T14:40:00Z
content: Money is a long of cents plus a currency code, in Java, SQL and JSON alike. Never a float.
