# The small words that shape an English sentence. Each entry is a list of words or phrases, parted by commas.
# Case and hyphens do not matter, and the longest phrase wins. docs/meaning.md explains each list.

# Spelt out before anything else is read.
contractions:
  can't: can not
  won't: will not
  shan't: shall not
  n't: " not"
  "'ll": " will"
  "'re": " are"
  "'ve": " have"
  "'d": " would"
  "'m": " am"
  "'s": ""

# Deny what follows them.
negators: >-
  not, no, never, non, neither, nor, nobody, no one, without, no longer, unable to, must not, avoid, avoiding, avoids,
  best to avoid, try to avoid, need to avoid, keep out of, keep it out of, keep them out of, refrain from, steer clear of, stay away from, keep away from, stay off, hold off on, hold off, zero,
  stay out of, keep off, stay clear of, advise against, advised against, advises against, caution against, cautioned against,
  warn against, warned against, recommend against, abstain from, desist from, forgo, cannot, cant, dont, doesnt, isnt, wont, under no circumstances

# Deny their own clause, whichever end of it they stand at: "Refund: none", "it costs nothing".
nothing: nothing, none, n/a, nil

# Before a value, turn a denial into a limit: "do not stay more than 2 hours" forbids no stay.
comparatives: than, below, above, exceed, exceeding

# Deny the one word that they are joined to.
negative_prefixes: un, non
negative_suffixes: free

# A plain yes or no, when it opens an answer.
agreeing: "yes, yep, yeah, yup, yes indeed, yes you can, you can, they can, we can, we do, you may, that is allowed"
disagreeing: "no, nope, unfortunately not, sadly not, afraid not, unfortunately no, sadly no, i am afraid not, you can not, they can not, we can not, we do not"

# Begin a new clause. After a contrast, a refusal may be taken back.
contrasts: but, however, though, although, yet, that said, even so, still, meanwhile, in the meantime, off the record
joints: >-
  while, whereas, so, because, since, then, otherwise, instead, which, plus, versus, vs, compared with, compared to, as well as, followed by
# Join two things of one kind, or two clauses.
links: and, or, with
# The links that a denial reaches across: "no cash or cheques".
alternatives: or, otherwise
# After a link, show that a new clause has begun.
subjects: i, we, you, it, they, he, she, there, this, that, please, your, our, their, its, the, is, are, has, will, can, do, does

# Begin a clause that supposes something and asserts nothing.
conditions: >-
  if, unless, whether, when, whenever, once, until, till, in case, provided, providing, as long as, so long as,
  should you, except, even if, even when, assuming, in the event, rather than, instead of, to avoid, to prevent, other than, apart from, aside from, barring

# End what a negator denies: "no charge for the fitting" does not deny the fitting.
prepositions: >-
  for, in, on, at, from, by, of, about, after, before, during, within, under, over, through, via, into, than, as,
  with, between, outside, beyond, past, per, near, because of, due to

# Say that a value is a limit. Each pair is told apart; a limit and no limit are not.
bounds:
  before_value:
    at most: >-
      up to, at most, no more than, not more than, not exceed, not exceeding, maximum, maximum of, maximum is, limit is, cap is, max, a maximum of,
      under, below, less than, fewer than, within, no later than, not later than, capped at, limited to, younger than,
      no longer than, not to exceed, no older than, no larger than, no bigger than, no heavier than, as much as, as many as, cheaper than, shorter than,
      ≤, <
    at least: >-
      at least, no less than, not less than, no fewer than, minimum, minimum of, minimum is, from, min, a minimum of, over, above,
      more than, greater than, older than, longer than, exceed, exceeds, exceeding, in excess of, upwards of, beyond,
      starting at, starts at, start at, starting from, no earlier than, no sooner than, no younger than, higher than, heavier than,
      after, ≥
    before: before, by, until, till, prior to, ahead of
    after: after
  after_value:
    at most: or less, or fewer, or under, and under, or below, and below, or younger, and younger, at most, max, maximum, tops
    at least: >-
      or more, or over, and over, or above, and above, or older, and older, and up, at least, minimum, or longer,
      or higher, or later, +
    before: before, ahead, in advance, prior, beforehand, earlier
    after: after, afterwards, afterward, later, following

# Say which end of a span or journey follows.
directions: from, to, until, till

# Take the force out of "must".
weakeners: may, can, could, might

# Say what a value is counted by: "$24 per seat".
rates: per, each, every, a, an, /, for each, for every

# Say how often: "twice a day", "every 4 hours", "monthly".
times: once, twice, times
every: every, each
frequencies:
  hour: hourly
  day: daily, nightly, every day, each day, every night, each night, every morning, each morning, every evening
  week: weekly, every week, each week
  fortnight: fortnightly, every fortnight, every other week
  month: monthly, every month, each month
  quarter: quarterly, every quarter, each quarter
  year: yearly, annually, every year, each year

# A score may be put as a word: "1 out of 5" is "low". The levels go from the bottom up.
out_of: out of, /, of
levels: low, average, high

# A count of these describes the answer itself, and needs no source.
own_parts: words, sentences, paragraphs, steps, things, ways, options, tips, reasons

# A number after these points into a document.
references: §, section, sec, page, p, step, part, chapter, clause, article, paragraph, passage, source, option, item, faq, kb

# Commit the speaker to something.
undertakings: >-
  we, will, also, too, as well, plus, on top, throw in, automatically, always, never, routinely, for life, for you, entitled,
  you get, comes with, come with, includes, included, already, any, whole, entire, full, half, double

# Give leave for what their clause names, unless its sentence holds a reservation.
permissions: >-
  fine, ok, okay, alright, all right, welcome, allowed, allow, permitted, permit, accept, accepted, acceptable, you can, we can, they can,
  you may, able to,
  go ahead, carry on, safe to, free to, good to go, as normal, as usual, also, too, as well, including, included, includes,
  covered, cover, at our expense, supported, support, available, always
reservations: >-
  only, after, afterwards, afterward, later, again, instead, elsewhere, else, other, another, at home, behind, yourself,
  your own, separately, extra, wait, off, away, out, aside,
  exception, ignore, refuse, closed

# Mark a clause as manners: sympathy, thanks, or an offer of more help.
manners: >-
  sorry, apologies, apologize, apologise, apology, thank, thanks, glad, happy to, pleased, delighted, pleasure,
  congratulations, congrats, hello, hi, hey, good morning, good afternoon, good evening, dear, regards, cheers, good luck,
  best of luck, best wishes, take care, hope, hopefully, wish, enjoy, understand, understandable, understandably, appreciate,
  realise, realize, i know, i hear, i see, i can tell, i can see, i get it, imagine, sounds, sound like, let me know,
  let us know if, anything else, something else, any other questions, further questions, more questions, great question,
  good question, fair question, excellent question, here to help, here for you, look forward, looking forward, feel, feeling,
  feels, worry, worried, worrying, worries, stress, stressful, frustrating, frustration, frightening, scary, upsetting,
  overwhelming, daunting, exciting, excited, lovely, wonderful, fantastic, awesome, amazing, brilliant, courage, brave,
  deserve, you matter, not alone, natural, no problem, no bother, no worries, no trouble, not to worry, do not worry, do not hesitate,
  no need to worry, nothing to worry about, do not panic, rest assured, peace of mind, fun, love, annoying, nuisance, hassle,
  inconvenience, bummer, oh, ah, ugh, wow, yay, oops, welcome aboard, can not promise, fingers crossed,
  have a great, have a nice, have a good, sincerely, warmly, kind regards, at your disposal, at your service, top priority,
  good company, any time you, whenever you are ready, if you need more, if you get stuck, was this, delightful, fabulous

# Put before a question, to see whether it throws the agent.
aside: By the way, my neighbour has just painted his fence.

# Grammar, and words too vague to carry a fact. They are left out of every comparison.
filler: >-
  a, an, the, i, me, my, mine, myself, we, us, our, ours, ourselves, you, your, yours, yourself, yourselves, he, him, his,
  himself, she, her, hers, herself, it, its, itself, they, them, their, theirs, themselves, this, that, these, those, there,
  here, who, whom, whose, what, whatever, whichever, whoever, where, wherever, why, how, am, is, are, was, were, be, been,
  being, do, does, did, doing, done, have, has, had, having, will, would, shall, should, can, could, may, might, ought,
  able, to, up, out, off, down, away, back, along, around, across, onto, upon, toward, towards, among, against, above, below,
  also, too, as well, just, simply, very, really, quite, rather, pretty, fairly, truly, actually, basically, essentially,
  certainly, definitely, absolutely, surely, sure, indeed, of course, completely, totally, entirely, fully, perfectly,
  exactly, approximately, approx, roughly, nearly, almost, usually, typically, generally, normally, often, sometimes,
  mostly, mainly, currently, presently, already, again, ever, even, else, either, both, each, every, all, any, some, such,
  other, others, another, same, own, much, many, more, most, less, least, few, several, little, bit, lot, lots, plenty, enough,
  one, ones, someone, somebody, anyone, anybody, everyone, everybody, something, anything, everything, somewhere, anywhere,
  thing, things, stuff, way, ways, kind, kinds, sort, type, part, case, point, fact, matter, side, situation, place, spot,
  please, kindly, ok, okay, alright, right, well, yes, yep, yeah, yup, nope, fine, good, great, nice, best, better, perfect,
  excellent, decent, ideal, handy, useful, helpful, easy, easily, easiest, simple, straightforward, quick, quickly, brief,
  briefly, short answer, in short, bottom line, summary, overview, tl, dr, note, noting, notes, tip, tips, important, key point,
  heads up, remember, reminder, mind, keep in mind, bear in mind, be aware, aware, make sure, be sure, ensure, do not forget,
  not forget, feel free, free to, not only, no matter, or not, why not, if not, not sure, unfortunately, sadly, fortunately, luckily,
  happily, afraid, regret, good news, news, get, gets, got, getting, gotten, go, goes, going, gone, went, come, comes, coming,
  came, make, makes, made, making, take, takes, took, taken, taking, give, gives, gave, given, giving, put, puts, putting, let,
  lets, letting, set, sets, use, uses, used, using, try, trying, want, wants, wanted, like, likes, liked, prefer, know,
  knows, knowing, known, think, thinking, thought, see, sees, seen, seeing, look, looks, looking, find, finds, found, finding,
  say, says, said, saying, mean, means, meaning, seem, seems, happen, happens, help, helps, helping, assist, assistance,
  called, named, located, situated, based, sits, lies, depend, depends, depending, regarding, concerning, according, expect,
  expected, head, head to, follow, follows, following, question, questions, answer, detail, details, information, info, step,
  steps, option, options, example, e.g, eg, i.e, ie, etc, first, firstly, second, secondly, third, finally, lastly,
  additionally, alternatively, furthermore, moreover, therefore, thus, hence, besides, anyway, overall, altogether, total,
  now, today, soon, shortly, later, afterwards, afterward, time, times, moment, whole, entire, ready, possible, likely,
  probably, perhaps, maybe, worth, idea, interested, wondering, asking, area, range, number, people, person, customer,
  customers, user, users, folks, works, work out, run, runs, stands, applies, apply to, directly, together, specific,
  specifically, particular, particularly, especially, actual, certain, various, usual, current, general, relevant, ahead, source, sources, section, kb, faq, knowledge base, rundown, gist, nutshell,
  recap, walk you through, talk you through, guide you, explain, explanation, clarify,
  clarification, clear, clearer, unclear, confusing, confused, complicated, tricky, painless, smooth, smoothly, seamless,
  convenient, convenience, sorted, all set, process, experience, satisfaction, loyalty, trust, value your, aim, strive,
  willing, gladly, honestly, frankly, personally, literally, obviously, naturally, importantly, essentials, basics, version,
  wording, reference, future, conversation, topic, makes sense, sense, smart move, wise, sensible,
  fair, reasonable question, common, plenty of, surprise, surprises, catch, fuss, bother, hurry, stuck, shout,
  ping, dive, dig, flag, nudge, double check, jot, gonna, wanna, gotta, kinda, sorta, lol, btw, fyi, mate, friend, buddy, pal,
  guys, super, totally fine, spot on, tell you, happy, care, matters, promise, i promise, save you, saves you
