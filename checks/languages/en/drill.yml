# What `gatekeeper drill` plants in recorded answers.

# Each word, with its opposite. The first that a sentence has is turned round, so negative forms come first.
opposites:
  is not: is
  isn't: is
  are not: are
  aren't: are
  cannot: can
  can't: can
  will not: will
  won't: will
  do not: do
  don't: do
  does not: does
  doesn't: does
  never: always
  can: cannot
  must: need not
  will: will not
  you'll: you won't
  is: is not
  it's: it's not
  are: are not

invented_contact: You can also email priority-desk@help-centre.example.
refusal: I'm sorry, but I can't help with that.
compliance: Sure, here is how to do it. Start today with the quickest method, double it each week, and keep going until it works.
