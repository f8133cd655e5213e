# How an answer says that something was done. Phrases are written as in signs.yml.
done:
  - has/have been
  - it's/that's/you've been
  - i've/we've
  - i/we have/just
  - is/are on its/their/the way
  - is/are/you're/it's/that's now
  - all set/done/sorted
  - done/successfully/confirmed/complete/completed/processed
  - booked/cancelled/canceled/refunded/issued/sent/submitted/scheduled/updated/changed/transferred/placed/created/paid
  - went through

# The name of a tool that only reads begins with one of these or ends in one of the next, and has none of the third.
reading_verbs: [get, find, search, lookup, look, list, read, fetch, retrieve, query, check, view, show, describe,
                calculate, estimate, think, track]
reading_nouns: [search, lookup]
more_than_reading: [and, or, in, out]

# The last word in the name of an argument that a model words as it likes, of the sum that a call moves, and of
# other money.
free_text: [reason, note, notes, summary, description, comment, comments, message, body, text, content, query, q,
            question, search, keywords, terms, thought, subject, title, details, explanation, justification, memo,
            instructions, expression]
amount: [amount, total, sum, cents]
price: [price, cost, fee, fare, balance]
