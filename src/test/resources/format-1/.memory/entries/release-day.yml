---
# Written by hand.
Content: >
  We release
  on Tuesdays.
Tags: Release, process   # keep these short
Kind: Convention
Created: 3 Dec 2026
Files: [RELEASING.md]
On-Commands: git tag a,b
Pinned: yes
