id: k3x9qd2m
summary: Run gen-translations after editing the CSV files
kind: workflow
tags: [translations, storefront]
created: 2026-04-21T11:30:00Z
content: |
  Edit web/i18n/strings.csv, then run `pnpm gen-translations` in web/.
  Commit the CSV file together with the JSON files that it changes.
why: The JSON files are generated, so edits to them are overwritten.
apply: Whenever a UI string changes.
