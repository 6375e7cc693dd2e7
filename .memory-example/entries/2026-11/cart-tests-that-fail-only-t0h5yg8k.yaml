id: t0h5yg8k
summary: Cart tests that fail only around midnight are reading the system clock
kind: solution
tags: [tests, checkout]
created: 2026-11-03T23:41:00Z
content: |
  Symptom: CartDiscountTest fails with "expected: 900 but was: 1000" in the hour before midnight UTC.
  Cause: coupons end at midnight in Europe/Berlin, while LocalDate.now() on CI is in UTC.
  Fix: inject the ShopClock bean, and fix its time in the test.
why: ShopClock carries the shop's time zone, so the code and the coupon agree on what day it is.
apply: Whenever code needs today's date.
