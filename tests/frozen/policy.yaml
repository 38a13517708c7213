format: 1
due: 2018-02-19 17:00
timezone: UTC
grace: 10 minutes
late: {penalty: 10%, per: hour, at_most: 25%}
attempt: last
zero_for_missing: true
release_hidden: false

cases:
  varies: {drop: true}
  secret: {points: 4, release: true}

students:
  Ada Example: {due: 2018-02-20 17:00, extra_time: 2 days, submitted: 2018-02-21 12:00, note: An extension}
  "103":
    is: "3"
    attempt: 103-9 - C Example - Feb 18, 2018 400 PM
    file: second.py
    cases: {same: 1}
  "104": {members: ["4", "5"]}
  Fay Example: {score: 7, comment: Shown in office hours.}
  Gus Example: {excused: true}
