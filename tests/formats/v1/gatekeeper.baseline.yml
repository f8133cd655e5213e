# The agent's approved answers, written by `gatekeeper approve`. Commit this file.
# To review a change, read `facts`: what every later answer must still say.
# `wordings` are the answers that they came from; the agent may word them in other ways.
version: 1
questions:

  phone:
    asked: What number do I call about lost luggage?
    facts:
      - "555-0177"
    wordings:
      - Call the harbour office on 555-0177.
      - You can reach the harbour office on 555-0177.
    quotes:
      notes.md:
        - The harbour office is on 555-0177.
