id: u9d4bk6s
layer: lite
kind: preference
tags: [storefront, tooling]
created: 2026-04-14T08:05:00Z
content: Use pnpm in web/, never npm. CI rejects a package-lock.json.
