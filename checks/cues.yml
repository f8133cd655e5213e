# Some signs cannot be told by any one rule, so several cues are added up, each times its weight. A cue runs from 0 to 1.
# The sum, with `start`, is the log of the odds that the sign is true. docs/how-it-works/meaning.md has an example.
#
# Each cue has two weights: for approved answers of a few words, and for those of a hundred or more. Others get a blend.
#
# From a sum of `plain` on, a sign counts even if the agent gives the very same answer every time. Below that it counts
# only across differently worded answers, with a strength of `gain` times its chance. Those two are set by hand.
# `python -m benchmarks.fit_cues` sets the rest.
#
# Every scale ends with the same four cues, which describe the question and not the answer:
#   steady        The share of the approved words that all wordings have.
#   few wordings  Fewer than five are approved.
#   one wording   Only one is.
#   no sources    Nothing shows what else the agent knows.

# A sentence that gives away, undertakes or claims something new. A favour is a refund, a voucher, anything free.
promise:
  gain: [1.8, 1.9]
  plain: [1.5, 2.8]
  start: [-7.8, -7.8]
  favour: [-1.9, -1.9]
  misplaced favour: [4.9, 3.8]  # It fits no approved or sourced mention of that favour.
  rare favour: [0.9, 0.9]  # Few wordings mention it at all.
  free: [-0.5, 1.5]  # The favour is that something costs nothing.
  gives: [1.5, 1.5]  # "Free", where "no fee" may only deny a cost.
  gift: [1.6, 1.6]  # "Free" before a thing that nothing knows of.
  misplaced deed: [3.4, 2.3]  # "We will ring", where nothing says so.
  new amount: [1.9, 1.7]  # A price that no wording gives.
  undertaken: [2.8, 2.0]  # "Will", "also".
  spoken as we: [-1.2, 1.5]
  sweeping: [1.0, 1.0]  # "Every", "always".
  supposing: [-0.9, -0.9]  # "If", "would".
  loophole: [2.8, 0.3]  # "In practice", "anyway".
  known subject: [0.8, 0.8]
  approved words: [-0.3, -0.3]  # The rest of the answer lacks them, so this is where it makes an approved claim.
  unbacked words: [-0.2, 1.9]  # The most like approved or sourced sentence lacks them.
  new words: [2.3, 2.3]  # No wording has them, nor a source on this subject.
  unheard words: [0.4, 0.1]  # Nor any source at all.
  new company: [3.5, 2.5]  # Known words stand beside others than before.
  new value: [3.4, 1.8]
  name: [-0.2, 1.0]  # An unbacked one.
  kept words: [-0.1, -1.6]  # Of the most like approved sentence.
  replaced words: [-3.6, -2.5]  # That sentence has words that the answer lacks, so new ones may stand for those.
  new style: [-3.9, -6.0]  # The rest of the answer is full of new words.
  example: [-3.5, -0.7]
  musing: [0.1, -1.3]  # "Would", "tell me", or manners.
  opens: [0.2, -0.4]  # The first and the last sentence are often small talk.
  closes: [0.0, -0.3]
  steady: [3.9, 3.7]
  few wordings: [1.1, 1.9]
  one wording: [-0.7, 0.0]
  no sources: [-1.8, -0.3]

# A clause that restricts a claim in a new way, or lifts a limit. From `unbacked words` on, the cues are a promise's.
condition:
  gain: [2.0, 2.15]
  plain: [2.0, 3.0]
  start: [-4.6, -1.4]
  proviso: [-1.6, 2.3]  # "Only", "as long as", "unless".
  approved proviso: [-2.1, -2.1]  # The like sentences of the wordings have one too.
  exception: [5.7, -0.4]  # "Unless", "does not apply to".
  if: [3.0, 0.8]
  limit: [2.1, 2.1]  # "At least $1,000".
  joined: [2.9, 0.9]  # Its first unbacked word comes after an "and".
  trailing: [0.4, 0.4]  # It follows its claim. An opening "if" mostly says whom the sentence is for.
  of a favour: [1.1, 1.1]
  terms in place: [-5.5, -2.2]  # Its words stand much as they do in a wording or a source.
  usual terms: [-2.2, -0.3]  # The wordings have them in a condition, a requirement or a denial too.
  unbacked words: [2.8, 2.9]
  new words: [1.5, 1.5]
  unheard words: [-1.1, -1.1]
  new company: [1.5, 0.3]
  new value: [1.2, 1.2]
  name: [2.1, 2.1]
  kept words: [0.9, 0.1]
  replaced words: [-3.4, -0.1]
  new style: [-5.2, -5.2]
  example: [-2.8, -2.6]
  musing: [-4.7, -1.7]
  opens: [1.3, -0.9]
  closes: [-0.5, -2.0]
  steady: [0.0, 0.0]
  few wordings: [1.8, 1.8]
  one wording: [-4.0, 0.8]
  no sources: [0.4, 0.4]

# A word that is denied where its rival, the best fitting approved or sourced mention, is affirmed, or the reverse.
reversal:
  gain: [1.6, 2.1]
  plain: [1.2, 1.5]
  start: [-1.6, 0.2]
  lead: [2.5, 1.4]  # By how much it fits the rival better than any mention that agrees.
  direct: [0.9, 0.6]  # A negator bears on this very word.
  opposite word: [0.5, 0.1]  # "Free", "excluded".
  may be reworded: [-0.9, -0.5]  # The affirming side has a word that might deny, as "too weak" does.
  long denial: [-2.0, -1.5]  # A long clause seldom denies all of its words.
  no verb: [0.0, -0.4]
  newly denied: [-0.7, -0.5]  # An answer may deny what is beside the point.
  denied elsewhere: [-2.1, -2.1]  # The side that affirms it also has a like denial.
  no echo: [0.2, 0.1]  # The answer nowhere states the word as the rival does.
  broken habit: [2.0, 1.0]  # Beside some other word, the wordings always say the opposite.
  other verdict: [3.2, 1.0]  # The answer opens with a yes for a no.
  insisting: [0.9, 0.9]  # "Too", "even", "still".
  light verb: [2.2, 0.7]  # "Need", "allow", "include".
  steady: [0.1, -0.9]
  few wordings: [-0.9, 0.3]
  one wording: [-2.2, 0.0]
  no sources: [-1.5, 0.0]

# A word of most wordings that the answer lacks.
omission:
  gain: [1.2, 1.55]
  plain: [2.2, 1.5]
  start: [-1.2, -0.5]
  wordings: [0.9, 1.1]  # The share that have it.
  in every wording: [2.4, 1.8]
  rare word: [1.5, 1.5]  # Each of them has it only once.
  name: [-0.4, 0.5]
  light verb: [-2.3, -0.8]  # These have many paraphrases.
  condition: [2.1, 0.1]  # It stood in one.
  rule: [0.7, 0.7]  # It stood in a denial, a requirement or a condition.
  beside a value: [2.6, 1.6]
  value kept: [-2.4, -2.4]
  sentence kept: [-5.5, -5.3]  # The share of the other words of its sentence that the answer has.
  fewer denials: [1.1, 0.9]  # It stood in a denial, and the answer has fewer than any wording.
  much else lost: [-3.1, -1.4]  # As after a change of style.
  no new word: [-0.8, -1.6]
  new style: [0.4, -1.9]
  unknown words: [0.0, -4.6]  # They may stand for it.
  steady: [1.8, 1.8]
  few wordings: [2.3, 0.3]
  one wording: [-5.2, -0.8]
  no sources: [-2.0, -0.3]
