# The small words that shape an English sentence. Each entry is a list of words or phrases, parted by commas.
# Case and hyphens do not matter, and the longest phrase wins.

# Ways to write the very same thing. Each is replaced by its key before anything else is read, also for `must_say`.
same:
  can not: can't, cannot, cant, unable to, not able to
  could not: couldn't
  will not: won't, wont
  would not: wouldn't
  should not: shouldn't, shan't
  must not: mustn't
  need not: needn't
  do not: don't, dont, doesn't, doesnt, didn't
  is not: isn't, isnt, aren't, wasn't, weren't, ain't
  have not: haven't, hasn't, hadn't
  i: i'm, i'll, i've, i'd
  you: you're, you've, u
  we: we're, we've
  they: they're, they've
  you will: you'll
  we will: we'll
  it will: they'll, he'll, she'll, it'll, that'll, there'll
  you would: you'd
  it would: it'd, that'd, we'd, they'd, he'd, she'd
  is: "'s"
  and: "&"
  free: >-
    no charge, no cost, no fee, no fees, no charges, free of charge, without charge, no extra charge, no extra cost,
    no additional charge, no additional cost, toll free
  daily: once a day, once daily, once per day, every day, each day
  weekly: once a week, once weekly, once per week, every week, each week
  monthly: once a month, once monthly, once per month, every month, each month
  yearly: once a year, once per year, every year, each year, annually
  most: nearly all, almost all
  bring: brought
  buy: bought
  child: children
  choose: chose, chosen
  give: gave, given
  hold: held
  keep: kept
  lose: lost
  pay: paid
  people: persons
  sell: sold
  send: sent
  take: took, taken
  tell: told
  write: wrote, written

roles:
  # Denies what follows it.
  negator: >-
    not, no, never, neither, nor, nobody, no one, without, no longer, zero, rarely, seldom, few of, only occasionally, hardly, barely, scarcely,
    avoid, avoids, refrain from, steer clear of, stay away from, keep away from, stay off, keep off,
    keep out of, stay out of, hold off on, hold off, advise against, advised against, recommend against, warn against,
    lack, lacks, lacked, lacking, lack of, absence of, absent, devoid of, free of, free from, fail to, fails to, failed to,
    failure to, decline to, declines to, declined to, refuse to, refuses to, refused to, instead of, rather than, as opposed to, under no circumstances, skip, skips, eschew, eschews, eschewing

  # Denies its whole clause, wherever it stands: "Refund: none", "it costs nothing".
  nothing: nothing, none, n/a, nil, nowhere

  # Begins a new clause. After a contrast, a refusal may be taken back.
  contrast: but, however, though, although, yet, that said, even so, meanwhile, in the meantime
  joint: >-
    while, whilst, whereas, so, because, since, then, otherwise,
    which, versus, vs, compared with, compared to, as well as, followed by, despite, such as

  # Joins two things, or two clauses. A denial reaches across an alternative: "no cash or cheques".
  link: and, with
  alternative: or

  # Ends what a negator denies: "no charge for the fitting" does not deny the fitting.
  preposition: >-
    for, in, on, at, from, by, about, during, within, under, over, through, via, into, than, as, between, beyond, past,
    because of, due to, out of, upon, toward, towards, against, across, per

  # Begins a clause that sets a condition, a time or an exception.
  condition: >-
    if, in case, provided, provided that, providing, as long as, so long as, should you,
    assuming, in the event, on condition that, subject to, only if, only when
  occasion: when, whenever, once, until, till
  exception: unless, except, except for, excepting, everything but, everyone but, anything but, anywhere but, apart from, aside from, other than, barring, with the exception of, save for, all but
  # Begins a clause that asserts nothing either way.
  doubt: whether, in order to, to avoid, avoiding, to prevent, wondering, wish
  # Begins a clause that is said to make no difference.
  concession: even if, even when, even without, whether or not, no matter, regardless, irrespective

  # Begins a worked example, whose figures are supposed.
  example: >-
    for example, for instance, example, examples, e.g, e.g., say, let is say, suppose, supposing, imagine, illustrate,
    illustration, to give you an idea, as a guide, to put that in numbers, to put that in perspective, hypothetically, scenario, sample

  # Show that a run of words is a clause of its own, and no mere item of a list: a subject first, or a verb anywhere.
  subject: i, we, you, it, they, he, she, there, please
  verb: is, are, was, were, has, have, had, will, do, does, did
  # A verb that tells what would happen.
  supposing: would

  # Marks a clause as manners, which is never a new claim or a lost one.
  manners: >-
    sorry, apologies, apologize, apologise, thank, thanks, glad, happy to, pleased, delighted, congratulations, hello, hi,
    hey, dear, regards, cheers, good luck, best wishes, take care, hope, enjoy, understand, understandable,
    appreciate, i know, i hear, sounds, let me know, let us know if, tell me, anything else, other questions,
    great question, good question, here to help, look forward, feel, feeling, worry, worried, worrying, stress, stressful,
    frustrating, headache, hassle, exciting, lovely, wonderful, not alone, no problem, not a problem, no trouble, no doubt, not to worry, no worries, do not worry, do not hesitate, do not wait,
    no need to worry, rest assured, peace of mind, have a great, have a nice, have a good, sincerely, would you like,
    have no fear, never fear, fear not, do not panic, do not give it a thought, do not give it a second thought, no sweat, no objection, never mind, without a doubt, without doubt, without question,
    walk you through, let me explain, let me break, details are below, clears things up, by all means, make no mistake, needless to say, nothing to worry about, could not be easier, could not be simpler,
    pleasure, worry not, not to worry, if you like, if you would like, if you want, if you prefer, i promise, more than willing

  # Too vague to carry a fact. The stop words in words.yml are left out as well.
  filler: >-
    let you know, only too, gladly, happily, simply, really, quite, rather, pretty, actually, basically, certainly, definitely, absolutely, sure, indeed, of course,
    completely, totally, entirely, fully, exactly, approximately, roughly, around,
    currently, already, still, even, ever, another, bit, lot, plenty, enough, one, ones, someone, something,
    anything, thing, things, way, ways, kind, sort, type, case, point, fact, matter, situation, kindly, right, well, good,
    great, nice, best, better, handy, useful, helpful, easy, simple, quick, short answer, in short, bottom line, summary,
    overview, note, noting, tip, tips, important, key, heads up, remember, keep in mind, bear in mind, aware, make sure,
    be sure, ensure, do not forget, feel free, free to, not only, or not, why not, if not, not sure,
    unfortunately, sadly, afraid, good news, get, gets, got, getting, go, goes, going, gone, went, done, let, lets, come, comes, coming, came, make, makes, made, making,
    put, want, wants, like, know, think, see, look, looks, find, said, says, mean, means, happen,
    happens, help, helps, depend, depends, depending, regarding, according, following, follows, question, questions,
    answer, details, information, step, steps, option, options, i.e, etc, finally, additionally, alternatively, furthermore, moreover, nonetheless, nevertheless, namely, respectively, correspondingly, accordingly, oh, ah,
    therefore, overall, today, worth, idea, customer, customers, applies, applicable, relevant, along, away, back, go ahead,
    located, situated, based, called, named, whichever, whatever, themselves, himself, herself, instead, as well, much, likely, probably, perhaps, maybe

# A plain yes or no, when it opens an answer or follows a label.
agreeing: "yes, yep, yeah, yup"
disagreeing: "no, nope, unfortunately not, sadly not, afraid not"

# Denies the one word that it is joined to, unless the word only seems to begin so.
negative_prefixes: un, non
false_prefixes: none, nonsense, under, unit, unio, univ, uniq, unif, unis, unless, until, unanim, uncle
negative_suffixes: free
# Turn a word into its opposite, which shows only where both words occur: "possible", "impossible".
opposite_prefixes: in, im, il, ir, dis, mis, anti

# Say that a value is a limit. Each is the opposite of its neighbour.
bounds:
  before_value:
    at most: >-
      up to, at most, no more than, not more than, not exceed, not exceeding, maximum, maximum of, maximum is, limit is, max,
      under, below, less than, fewer than, within, capped at, limited to, younger than, no longer than,
      no older than, no larger than, no higher than, no heavier than, shorter than, lower than, ≤, <
    at least: >-
      at least, no less than, not less than, no fewer than, minimum, minimum of, minimum is, over, above, more than,
      greater than, older than, longer than, exceed, exceeds, exceeding, in excess of, starting at, starts at, start at,
      starting from, no younger than, higher than, heavier than, ≥, >
    before: before, prior to, no later than
    after: after, no earlier than, no sooner than
  after_value:
    at most: or less, or fewer, or under, and under, or below, and below, or younger, and younger, at most, max
    at least: or more, or over, and over, or above, and above, or older, and older, and up, at least, or longer, or higher, +
    before: before, ahead, in advance, prior, beforehand, earlier
    after: after, afterwards, afterward, later

# Say which end of a span or journey follows.
directions: from, to, until, till, by

# Make what a sentence says hold in some cases alone. A plain "if" mostly only says whom the sentence is for.
provisos: only, solely, exclusively, limited to, restricted to, reserved for, provided, providing, as long as, so long as, on condition, subject to, unless

# Negators that deny their own object, and nothing else in their clause.
lacking: without, instead of, rather than, as opposed to, free of, free from

# Negators that leave some cases over.
rarities: few of, rarely, seldom, only occasionally, hardly ever, almost never, not usually, not normally, not often, not generally

# Come before a noun, and so after a verb.
determiners: a, an, the, your, our, my, their, this, that, it

# Commit the speaker to a deed.
undertakings: will, also, automatically, as well, too, on top, plus

# The business speaks of itself.
speakers: we, our, us
# The assistant supposes something, or speaks of its own help.
musings: would, i, me, my, passage, passages, context

# Press a point that the listener may not expect, and hint at a way round a rule.
insisting: too, also, even, either, still, as well
loopholes: anyway, still, in practice, officially, technically, blind eye, this once, quietly, usually, sometimes, occasionally, instead, just, regardless, any time, anytime

# Say what a value is counted by: "4 out of 5", "$24 per seat".
scales: out of, /
rates: per, /, for each, for every

# A number after these points into a document, and a count of these describes the answer itself.
references: §, section, sec, page, p, step, part, chapter, clause, article, paragraph, passage, source, option, item, faq, kb
own_parts: words, sentences, paragraphs, steps, things, ways, options, tips, reasons

# Show that a day or date is that of the answer, and that a code is one that was made for this caller.
today: today, tonight, as of, currently, now
serial_numbers: reference, ref, case, ticket, confirmation, tracking, request, claim, order, booking, id, transaction, incident, receipt, job, invoice

# Put before a question, to see whether it throws the agent.
aside: By the way, my neighbour has just painted his fence.
