# Known findings that do not fail a run, written by `gatekeeper accept`. Commit this file.
# Each fails again after the day it `expires` (UTC). Delete a block to take it back.
version: 1
findings:

  "4dbacb775b":
    check: known_facts
    question: phone
    message: |-
      says "office", which it must not
    reason: It is renamed soon.
    owner: support
    expires: "2027-02-01"
