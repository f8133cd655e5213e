name: English

# Words that carry grammar rather than content. Lower case, without accents.
stop_words: [
  a, about, above, after, again, all, also, am, an, and, any, are, aren't, as, at, be, because, been, before, being,
  below, between, both, but, by, can, can't, cannot, could, couldn't, did, didn't, do, does, doesn't, doing, don't,
  down, during, each, either, else, for, from, had, has, hasn't, have, haven't, having, he, her, here, here's, hers,
  him, his, how, however, i, i'd, i'll, i'm, i've, if, in, into, is, isn't, it, it'll, it's, its, itself, just, let's,
  may, me, might, more, most, much, must, my, myself, neither, no, nor, not, now, of, off, on, once, only, onto, or,
  other, our, ours, out, over, own, per, please, shall, she, should, shouldn't, so, some, such, than, that, that's,
  the, their, theirs, them, then, there, there's, these, they, they'd, they'll, they're, they've, this, those, though,
  through, to, too, under, unless, until, up, upon, us, very, via, was, wasn't, we, we'd, we'll, we're, we've, were,
  what, what's, when, where, whether, which, while, who, whom, whose, why, will, with, within, without, won't, would,
  wouldn't, yes, yet, you, you'd, you'll, you're, you've, your, yours, yourself,
]

# A full stop after one of these does not end a sentence.
abbreviations: [approx, apt, cf, dept, dr, e.g, ext, fig, i.e, incl, excl, mr, mrs, ms, mt, prof, ref, st, ste, tel, vs]

# Nor does the one in "5 p.m." before one of these.
after_a_time: [
  eastern, central, mountain, pacific, et, est, edt, ct, cst, cdt, mt, mst, pt, pst, pdt, gmt, bst, utc, cet, aest, aedt, uk,
  monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, wed, thu, fri, sat, sun,
]
