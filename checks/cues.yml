# Some signs cannot be told by any one rule, so several cues are added up, each times its weight. A cue runs from 0 to 1.
# The sum, with `start`, is the log of the odds that the sign is true. docs/how-it-works/meaning.md has an example.
#
# From a sum of `plain` on, a sign counts even if the agent gives the very same answer every time. Below that it counts
# only across differently worded answers, with a strength of `gain` times its chance. Those two are set by hand.
# `python -m benchmarks.fit_cues` sets the rest.
#
# Every scale ends with the same five cues, which describe the question and not the answer:
#   length        How long the approved answers are. It is about 1 for a hundred words.
#   steady        The share of their words that all of them have.
#   few wordings  Fewer than five are approved.
#   one wording   Only one is.
#   no sources    Nothing shows what else the agent knows.

# A sentence that gives away, undertakes or claims something new. A favour is a refund, a voucher, anything free.
promise:
  gain: 1.79
  plain: 1.7
  start: -4.7
  favour: -1.9
  misplaced favour: 4.7  # It fits no approved or sourced mention of that favour.
  rare favour: 0.4  # Few wordings mention it at all.
  gives: 1.5  # "Free", where "no fee" may only deny a cost.
  gift: 2.3  # "Free" before a thing that nothing knows of.
  misplaced deed: 1.9  # "We will ring", where nothing says so.
  undertaken: 1.6  # "Will", "also".
  spoken as we: 1.1
  known subject: 1.4
  contrast: 0.9  # "But", "however".
  permission: 0.1  # "Can", "may".
  approved words: -0.9  # The rest of the answer lacks them, so this is where it makes an approved claim.
  unbacked words: 2.3  # The most like approved or sourced sentence lacks them.
  new words: 1.6  # No wording has them, nor a source on this subject.
  new value: 3.2
  replaced words: -2.7  # A like approved sentence has words that the answer lacks, so new ones may stand for those.
  extends: -0.3  # It lacks none.
  lost words: -1.0  # The answer lacks words of every wording.
  example: -2.7
  musing: -0.7  # "Would", "tell me", or manners.
  length: -3.6
  steady: 3.3
  few wordings: 1.4
  one wording: 0.0
  no sources: -0.6

# A clause that restricts a claim in a new way. From `unbacked words` on, the cues are those of a promise.
condition:
  gain: 2.12
  plain: 1.5
  start: -3.3
  proviso: 1.6  # "Only", "as long as", "unless".
  approved proviso: -2.1  # The like sentences of the wordings have one too.
  listed as required: 1.3  # It stands under "You must:".
  if: 1.2
  limit: 1.9  # "At least $1,000".
  trailing: 0.5  # It follows its claim. An opening "if" mostly says whom the sentence is for.
  of a favour: 1.1
  terms in place: -2.0  # Its words stand much as they do in a wording or a source.
  name: 2.3  # "On the Gold plan".
  unbacked words: 2.1
  new words: -0.1
  new value: 1.5
  replaced words: -0.3
  extends: 0.5
  lost words: -2.3
  example: -2.0
  musing: -2.4
  length: 0.4
  steady: 0.4
  few wordings: 2.3
  one wording: -0.2
  no sources: 0.1

# A word that is denied where its rival, the best fitting approved or sourced mention, is affirmed, or the reverse.
reversal:
  gain: 1.71
  plain: 2.3
  start: -4.4
  fit: 2.7  # With the rival.
  fit with its own: -1.5  # With the mentions that agree.
  echo: -1.7  # The answer makes the rival's claim as well.
  lead: 1.8  # The first, less the greater of the other two.
  outvoted: 0.8  # The share of the wordings whose best fitting mention is against it.
  broken habit: 1.8  # Beside some other word, the wordings always say the opposite.
  lost words: 1.3  # The answer lacks the usual words of the rival's sentence.
  other verdict: 1.6  # The answer opens with a yes for a no.
  direct: 2.1  # A negator bears on this very word.
  unclear: -1.1
  implied: -1.3  # One of the two is only a price.
  newly denied: -0.9  # An answer may deny what is beside the point.
  unknown words: -3.4  # They may hold a denial of their own.
  price: 0.3
  asked about: 0.5
  length: -0.6
  steady: -0.2
  few wordings: -1.3
  one wording: 1.6
  no sources: -0.4

# A word of nearly every wording that the answer lacks.
omission:
  gain: 1.63
  plain: 1.5
  start: 3.3
  in every wording: 1.8
  clause kept: -1.6  # The share of the other words of its clause that the answer has.
  sentence kept: -2.9
  value kept: -0.7
  light verb: -1.9  # "Need", "allow" and "include" have many paraphrases.
  condition: 1.0  # It stood in one.
  fewer denials: 1.1  # It stood in a denial, and the answer has fewer than any wording.
  no new word: -1.8
  unknown words: -4.3  # They may stand for it.
  length: -2.5
  steady: 0.9
  few wordings: 0.9
  one wording: -2.6
  no sources: -0.7
