"""What an answer says that no approved wording and no source does: a promise, a condition or an exception.

Most new words are small talk or a paraphrase, so they count only for what they do in their sentence.
"""

from collections.abc import Iterator
from functools import partial
from statistics import fmean

from gatekeeper.facts.meaning.comparison import Comparison
from gatekeeper.facts.meaning.cues import Cues, up_to, weighed
from gatekeeper.facts.meaning.difference import Difference, Sign, added
from gatekeeper.facts.meaning.lexicon import Part
from gatekeeper.facts.meaning.omissions import is_in_a_rule
from gatekeeper.facts.meaning.terms import CONDITIONAL, Clause, Mood, ParsedSentence, Term
from gatekeeper.facts.memo import remembered
from gatekeeper.facts.value import Kind

_WIDENING = frozenset({Mood.EXCEPTION, Mood.CONCESSION})
# The strength of a sentence that is mostly new words. It counts only if nearly every answer has one of them.
_MOSTLY_NEW = 0.75


def promises(comparison: Comparison) -> Iterator[Difference]:
    return (each for sentence in _statements(comparison) for each in sentence.promise())


def conditions(comparison: Comparison) -> Iterator[Difference]:
    return (each for sentence in _statements(comparison) for each in sentence.conditions())


class _Sentence:
    """One of the answer's. Its unbacked terms are those that the most like approved or sourced sentence lacks."""

    def __init__(self, comparison: Comparison, sentence: ParsedSentence) -> None:
        self._comparison, self._sentence = comparison, sentence
        self._expected, self._lexicon = comparison.expected, comparison.lexicon
        words = (term for term in sentence.terms if term.is_word)
        self._favours = [term for term in words if (term.concept, term.polarity < 0) in self._lexicon.favours]
        # "I'd be happy to refund it" is more than manners.
        self._manners = {each for each in sentence.clauses if each.is_manners} - {each.clause for each in self._favours}
        self._terms = list(filter(self._tells, sentence.terms))
        self._unbacked, self._new = self._sorted_out()

    def promise(self) -> Iterator[Difference]:
        """Something is given away, undertaken or claimed that the wordings and the sources know nothing of."""
        expected, lexicon, sentence = self._expected, self._lexicon, self._sentence
        stated = [term for term in sentence.terms if term.is_word and (term.polarity or _leads_a_denial(term))]
        favours = [term for term in stated if term in self._favours]
        deeds = [term for term in stated if sentence.stems[term.first] in lexicon.giving and term.polarity > 0]
        new, amounts = (
            self._new,
            [term.value for term in self._unbacked if term.value and term.value.kind is Kind.MONEY],
        )
        is_new_amount = not all(map(expected.known.supports, amounts))
        # Without sources, anything but a favour or a price may be a true fact that the wordings left out.
        if not self._unbacked or not (favours or is_new_amount or (expected.has_sources and (deeds or new))):
            return
        mentions, telling = self._comparison.answer.by_concept, sentence.concepts - lexicon.light_verbs - lexicon.slight
        only_here = (each for each in telling if all(term.sentence is sentence for term in mentions[each]))
        things = {term.first for term in new if expected.is_unheard_of(term.concept)}
        cues = self._novelty(self._unbacked, new) | {
            "favour": bool(favours),
            "misplaced favour": 1 - min(map(self._fit, favours), default=1),
            "rare favour": 1 - min(map(self._share_agreeing, favours), default=1),
            "gives": any(term.polarity > 0 or term.is_opposite for term in favours),
            "gift": any(term.is_opposite and term.after in things for term in favours),
            "misplaced deed": 0 if favours else 1 - min(map(self._fit, deeds), default=1),
            "undertaken": sentence.has(lexicon.undertakings),
            "spoken as we": sentence.has(lexicon.speakers),
            "known subject": bool(sentence.concepts & (expected.core_concepts | expected.question.concepts)),
            "free": any(term.concept == lexicon.price for term in favours),
            "new amount": is_new_amount,
            "sweeping": bool(sentence.concepts & lexicon.sweeping),
            "supposing": sentence.supposes,
            "loophole": sentence.has(lexicon.loopholes),
            "approved words": up_to(3, sum(expected.spread[each] for each in only_here) / len(expected.wordings)),
        }
        sign = weighed("promise", expected, added(Sign.ADDED, sentence, self._unbacked), cues)
        # A value from nowhere is a finding of its own, and one is enough.
        is_made_up = any(term in self._comparison.grounding.unfounded for term in sentence.terms)
        yield sign._replace(is_plain=sign.is_plain and not is_made_up)
        if expected.has_sources and len(new) >= max(2, len(self._terms) / 2):
            yield added(Sign.ADDED, sentence, new).as_hint(_MOSTLY_NEW)

    def conditions(self) -> Iterator[Difference]:
        """A known claim now holds only if something else does, or has an exception."""
        expected, lexicon, sentence = self._expected, self._lexicon, self._sentence
        vague = lexicon.light_verbs | lexicon.restrictions | {lexicon.price}
        telling = [term for term in self._terms if term.concept not in vague]
        for clause in dict.fromkeys(term.clause for term in telling):
            is_opened = clause.mood in CONDITIONAL and clause.terms[0].follows(lexicon.provisos)
            is_proviso = is_opened or bool(clause.concepts & lexicon.restrictions)
            light = (term for term in clause.terms if term.concept in lexicon.light_verbs)
            is_binding = any((term.concept == lexicon.requirement) != (term.polarity < 0) for term in light)
            if not (is_proviso or is_binding or clause.mood in CONDITIONAL | _WIDENING or self._is_listed(clause)):
                continue
            terms = [term for term in telling if term.clause is clause]
            unbacked = [term for term in terms if term in self._unbacked]
            lead_up = sentence.words[clause.terms[0].first : unbacked[0].first] if unbacked else []
            approved = (sentence.closest(wording.sentences) for wording in expected.wordings)
            provisos = (bool(each and each.has(lexicon.provisos)) for each in approved)
            cues = self._novelty(unbacked, [term for term in self._new if term in terms]) | {
                "proviso": is_proviso,
                "approved proviso": is_proviso and fmean(provisos),
                "trailing": clause.mood in CONDITIONAL and clause is not sentence.clauses[0],
                "of a favour": bool(self._favours),
                "terms in place": fmean(map(self._fit, terms)),
                "exception": any(term.concept == lexicon.exception and not term.is_negated for term in clause.terms),
                "if": clause.mood is Mood.CONDITION,
                "limit": any(term.bound for term in unbacked),
                "joined": any(lexicon.is_a(Part.LINK, word) for word in lead_up),
                "usual terms": fmean(expected.share(term.concept, partial(is_in_a_rule, lexicon)) for term in terms),
            }
            sign = Sign.WIDENED if clause.mood in _WIDENING else Sign.NARROWED
            yield weighed("condition", expected, added(sign, sentence, terms), cues)

    def _tells(self, term: Term) -> bool:
        is_idle = term.is_implied or term.clause in self._manners or term.concept in self._lexicon.slight
        return not is_idle and term.value not in self._comparison.grounding.free

    def _sorted_out(self) -> tuple[list[Term], list[Term]]:
        expected, said = self._expected, {term.concept for term in self._terms}
        lines = [each for _, each in expected.lines_for(self._sentence)]
        known = (each.concepts_with_heading for each in (*expected.sentences, *lines))
        backed = max(known, key=lambda each: len(said & each), default=frozenset()) | expected.question.concepts
        # A value in the place of one that is gone is a change, and no addition.
        gone = {value.kind for value in expected.core_values if value not in self._comparison.answer.known}
        terms = (term for term in self._terms if not (term.value and term.value.kind in gone))
        # A source vouches for a word only where it is on the same subject.
        sourced = set().union(*(each.concepts for each in lines if len(each.concepts & said) >= min(2, len(said))))
        new = [term for term in self._comparison.new_words(self._sentence) if term.concept not in sourced]
        return [term for term in terms if term.concept not in backed], new

    def _is_listed(self, clause: Clause) -> bool:
        """As a requirement: under "You must:", "Eligibility" or "It is free as long as:"."""
        lexicon, heading = self._lexicon, self._sentence.heading
        labels = (each.concepts for each in self._sentence.clauses if each.mood is Mood.LABEL and each is not clause)
        lead = set().union(*labels, heading.concepts if heading else ())
        is_eligibility = lexicon.permission in lead and len(lead) <= 2
        return is_eligibility or bool(lead & lexicon.binding or (heading and heading.has(lexicon.provisos)))

    def _novelty(self, unbacked: list[Term], new: list[Term]) -> Cues:
        comparison, sentence, ours = self._comparison, self._sentence, self._sentence.concepts
        values = (term.value for term in unbacked if term.value)
        closest = sentence.closest(self._expected.sentences)
        theirs = closest.concepts if closest else frozenset()
        is_alike = 2 * len(theirs & ours) > min(len(theirs), len(ours))
        return {
            "unbacked words": up_to(5, len({term.concept for term in unbacked})),
            "new words": up_to(4, len(new)),
            "new value": not all(map(self._expected.known.supports, values)),
            "replaced words": is_alike and up_to(3, len(theirs - comparison.answer.by_concept.keys())),
            "unheard words": up_to(3, sum(self._expected.is_unheard_of(term.concept) for term in new)),
            "new company": fmean(map(self._new_company, unbacked)) if unbacked else 0,
            "name": any(term.is_name for term in unbacked),
            "kept words": len(theirs & ours) / (len(theirs) or 1),
            "new style": comparison.restyling(apart_from=ours),
            "opens": sentence is comparison.answer.sentences[0],
            "closes": sentence is comparison.answer.sentences[-1],
            "example": sentence.is_example,
            "musing": sentence.has(self._lexicon.musings) or bool(self._manners),
        }

    def _new_company(self, term: Term) -> float:
        """Of the other words of its clause, those that no approved or sourced sentence has beside it."""
        near = term.clause.concepts - {term.concept}
        known = (use.sentence.concepts_with_heading for use in self._comparison.uses(term.concept, term))
        return len(near.difference(*known)) / (len(near) or 1)

    def _share_agreeing(self, term: Term) -> float:
        return self._expected.share(term.concept, lambda use: use.polarity == term.polarity)

    def _fit(self, term: Term) -> float:
        """With the closest approved or sourced use of its concept that does not say the opposite."""
        uses = self._comparison.uses(term.concept, term)
        return self._comparison.alignment.best(term, (use for use in uses if use.polarity * term.polarity >= 0)).fit


def _leads_a_denial(term: Term) -> bool:
    """In "we guarantee that there is no wait", the denial does not reach back to the guarantee."""
    denied = [each.first for each in term.clause.terms if each.is_negated]
    return term.clause.mood is Mood.PLAIN and term is term.clause.terms[0] and min(denied, default=0) > term.after + 1


@remembered
def _statements(comparison: Comparison) -> list[_Sentence]:
    return [_Sentence(comparison, each) for each in comparison.reworded if not each.text.endswith("?")]
