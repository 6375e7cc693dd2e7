id: r4n9xu7b
summary: Release the API before the storefront, then purge index.html from the CDN
kind: workflow
tags: [deploy, storefront, api]
created: 2026-10-13T15:27:00Z
content: |
  1. Tag main as vYYYY.MM.DD and push the tag. The pipeline migrates the database and rolls out the API.
  2. Wait until /actuator/info shows the tag on every pod.
  3. Run `make deploy-web`, then `make purge-cdn FILE=index.html`.
  Leave the old asset files in the bucket: open tabs still ask for them.
why: The storefront calls new endpoints as soon as it loads, and the CDN keeps index.html for a day.
apply: For every production release.
