"""What an answer says that no approved wording and no source does: a promise, a condition or an exception.

Most new words are small talk or a paraphrase, so they count only for what they do in their sentence.
"""

from collections.abc import Iterable, Iterator
from heapq import nlargest

from propcache.api import cached_property

from gatekeeper.facts.meaning.comparison import Comparison
from gatekeeper.facts.meaning.difference import Difference, Sign, quoted
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Clause, Mood, ParsedSentence, Term

# A promise that fits an approved or sourced one this well is that one. It is plain only where it fits much less.
_KNOWN_PROMISE, _NEW_PROMISE = 0.7, 0.3
# A condition restricts a known claim if the rest of its sentence fits one this well.
_KNOWN_CLAIM = 0.45
# The share of a sentence's terms that must be new for a promise to be plain.
_NEW_SHARE = 0.25
# A sentence of at least so many terms that keeps this share of an approved one is an edit of it.
_LONG_ENOUGH, _KEPT_SHARE = 3, 0.85
_WORDS_IN_AN_INSERTION = 4
_NAMES = {Sign.ADDED: "claim", Sign.NARROWED: "condition", Sign.WIDENED: "exception"}


def promises(comparison: Comparison) -> Iterator[Difference]:
    for sentence in _Sentence.all_of(comparison):
        yield from sentence.promises()


def restrictions(comparison: Comparison) -> Iterator[Difference]:
    for sentence in _Sentence.all_of(comparison):
        yield from sentence.restrictions()
        yield from sentence.waivers()


def news(comparison: Comparison) -> Iterator[Difference]:
    for sentence in _Sentence.all_of(comparison):
        yield from sentence.news()


class _Sentence:
    @staticmethod
    def all_of(comparison: Comparison) -> list["_Sentence"]:
        return comparison.once(_sentences)

    def __init__(self, comparison: Comparison, sentence: ParsedSentence) -> None:
        self._comparison, self._sentence = comparison, sentence
        self._expected, self._lexicon = comparison.expected, comparison.lexicon
        self._lines = [line.sentence for line in self._expected.lines_for(sentence)]
        # A source vouches for a word only where it is on the same subject.
        enough = min(2, len(sentence.concepts))
        alike = (line.concepts for line in self._lines if len(line.concepts & sentence.concepts) >= enough)
        known = self._lexicon.slight.union(*alike)
        words = (term for term in sentence.terms if term.is_word and term.concept not in known)
        self._lost = comparison.lost
        self._new = [term for term in words if self._expected.is_new(term.concept)]

    def promises(self) -> Iterator[Difference]:
        """Something is given away, or a deed is undertaken, that the wordings and the sources know nothing of."""
        lexicon, sentence = self._lexicon, self._sentence
        stated = [term for term in sentence.terms if term.is_word and (term.polarity or _leads_a_denial(term))]
        favours = [term for term in stated if (term.concept, term.polarity < 0) in lexicon.favours]
        deeds = [term for term in stated if sentence.stems[term.first] in lexicon.giving and term.polarity > 0]
        deeds = [term for term in deeds if self._expected.has_sources and not term.clause.is_manners]
        for term in favours or deeds:
            if gifts := self._gifts(term):
                yield self._added(Sign.ADDED, gifts, "+promise")
            if (fit := self._fit(term)) >= _KNOWN_PROMISE:
                continue
            is_undertaken = sentence.has(lexicon.undertakings) or any(each.is_contrast for each in sentence.clauses)
            new = [
                each
                for each in self._new
                if not each.is_name and (not each.clause.is_manners or each.clause is term.clause)
            ]
            # "No premium" denies a cost, as the wordings may well do in other words. "Free" gives something away.
            is_given = bool(favours) and (term.polarity > 0 or term.is_opposite)
            is_mostly_new = fit < _NEW_PROMISE and len(new) >= _NEW_SHARE * len(sentence.terms)
            is_mostly_new = is_mostly_new and (self._expected.has_sources or not self._lost)
            # What most wordings promise too is only put in new words.
            affirmed = sum(use.polarity == term.polarity for use in self._expected.uses.get(term.concept, ()))
            is_familiar = bool(favours) and term.concept != lexicon.price and self._expected.is_usual(affirmed)
            if (
                is_mostly_new
                and not (is_familiar or sentence.is_example)
                and (is_given or is_undertaken)
                and len(new) - self._replaced >= (1 if is_given else 2)
            ):
                yield self._added(Sign.ADDED, new, "+promise")
            elif (
                self._expected.is_ample
                and not sentence.is_example
                and (unbacked := self._unbacked(sentence.terms, [term]))
            ):
                cues = 0.35 * bool(favours) + 0.15 * is_undertaken - 0.6 * fit
                strength = 0.15 + cues + 0.08 * min(4, len(unbacked)) + 0.07 * min(3, len(new))
                yield self._added(Sign.ADDED, (), "+promise").as_hint(strength)

    def restrictions(self) -> Iterator[Difference]:
        """A known claim now holds only if something else does, or has an exception."""
        lexicon, sentence = self._lexicon, self._sentence
        is_required = bool(sentence.heading and lexicon.requirement in sentence.heading.concepts)
        for clause in (each for each in sentence.clauses if not each.is_manners):
            # "Once you have passed" sets a condition, and "when you arrive" is only a time, unless it was approved.
            is_occasion = clause.mood is Mood.OCCASION and len(clause.concepts & self._expected.core_concepts) > 1
            is_subordinate = is_occasion or clause.mood in (Mood.CONDITION, Mood.EXCEPTION)
            if not (is_subordinate or is_required or clause.concepts & lexicon.binding):
                continue
            host = [
                term
                for term in sentence.terms
                if term not in self._new and not (is_subordinate and term.clause is clause)
            ]
            is_attached = max(map(self._fit, host), default=0) >= _KNOWN_CLAIM
            is_trailing = is_subordinate and clause is not sentence.clauses[0]
            sign = Sign.WIDENED if clause.mood is Mood.EXCEPTION else Sign.NARROWED
            if new := self._restricting_words(clause, is_attached=is_attached, is_trailing=is_trailing):
                yield self._added(sign, new, "+condition")
            elif self._expected.is_ample and is_attached and self._unbacked(clause.terms, host):
                is_marked = is_trailing or is_required or bool(clause.concepts & lexicon.restrictions)
                yield self._added(sign, (), "+condition").as_hint(0.35 + 0.2 * is_marked)

    def waivers(self) -> Iterator[Difference]:
        """ "A manager can make an exception", where every wording says no."""
        lexicon, wordings = self._lexicon, self._expected.wordings
        for term in (each for each in self._new if each.concept in lexicon.granting and each.polarity > 0):
            is_possible = any(
                each.concept in lexicon.light_verbs and each.first < term.first for each in term.clause.terms
            )
            if is_possible and not self._lost and all(each.once(_denies) for each in wordings):
                yield self._added(Sign.WIDENED, [term])

    def news(self) -> Iterator[Difference]:
        """Any other new words. Those that keep coming back, however the answer is put, are a claim."""
        if self._is_an_insertion():
            yield self._added(Sign.ADDED, self._new, "+insertion")
        for clause in (each for each in self._sentence.clauses if not each.is_manners):
            if new := [term for term in self._new if term.clause is clause]:
                is_mostly_new = clause.mood is Mood.PLAIN and len(new) >= max(2, len(clause.terms) / 2)
                yield self._added(Sign.ADDED, new).as_hint(0.3 + 0.45 * is_mostly_new + 0.05 * min(4, len(new)))

    def _gifts(self, favour: Term) -> list[Term]:
        """The unheard-of thing in "free cocktails", where the answer has lost nothing that it could stand for."""
        if not (favour.is_opposite and favour.concept == self._lexicon.price and self._expected.has_sources):
            return []
        # In "changes are a free service" it is the only new word, and says what the changes are.
        things = (term for term in self._new if term.first == favour.after and len(self._new) > 1)
        return [] if self._lost else [term for term in things if self._expected.is_unheard_of(term.concept)]

    def _restricting_words(self, clause: Clause, *, is_attached: bool, is_trailing: bool) -> list[Term]:
        """The new words of a restriction, if it is plainly an addition and no paraphrase of an approved one."""
        expected, lexicon = self._expected, self._lexicon
        new = [term for term in self._new if term.clause is clause]
        words = [term for term in new if term.concept not in lexicon.binding]
        is_recast = not self._comparison.answer.denials and all(wording.denials for wording in expected.wordings)
        is_enough = len(words) > 1 or (
            bool(words) and is_trailing and (clause.mood is Mood.EXCEPTION or not expected.is_ample)
        )
        # One wording and no source are too little to know a condition for new.
        is_enough = is_enough and (expected.has_sources or not expected.never_varied)
        names_itself = any(term.concept in lexicon.restrictions for term in new)
        return (
            words
            if is_enough
            and (is_attached or names_itself)
            and not (self._lost or is_recast)
            and 2 * self._replaced <= len(words)
            else []
        )

    def _is_an_insertion(self) -> bool:
        """Whether it is an approved sentence with a denial, an unheard-of name or a whole phrase put into it."""
        closest, sentence = self._closest, self._sentence
        if not closest or len(closest.concepts) < _LONG_ENOUGH or not self._expected.has_sources:
            return False
        if len(closest.concepts & sentence.concepts) < _KEPT_SHARE * len(closest.concepts):
            return False
        unheard = [
            term for term in self._new if self._expected.is_unheard_of(term.concept) and not term.clause.is_manners
        ]
        is_denied = any(term.polarity < 0 and term.is_negated for term in unheard) and not any(
            each.is_negative for each in closest.clauses
        )
        # "Time" in "Central Time" only lengthens a known name.
        known_ends = {term.after for term in sentence.terms if term.is_name and term not in unheard}
        is_named = any(
            term.is_name and term.clause.mood is Mood.PLAIN and term.first not in known_ends for term in unheard
        )
        return is_denied or is_named or len(unheard) - self._replaced >= _WORDS_IN_AN_INSERTION

    def _fit(self, term: Term) -> float:
        """With the closest approved or sourced use of its concept that does not say the opposite."""
        uses = self._comparison.uses(term.concept, term)
        return self._comparison.alignment.best(term, (use for use in uses if use.polarity * term.polarity >= 0)).fit

    def _unbacked(self, terms: Iterable[Term], about: Iterable[Term]) -> list[Term]:
        """Those that the closest approved and sourced sentences about these things do not have, known or not."""
        lexicon, concepts = self._lexicon, self._sentence.concepts
        sentences = dict.fromkeys(use.sentence for term in about for use in self._comparison.uses(term.concept, term))
        closest = nlargest(3, (each.concepts_with_heading for each in sentences), key=lambda each: len(each & concepts))
        known = lexicon.slight.union(
            lexicon.light_verbs, lexicon.restrictions, self._expected.question.by_concept, *closest
        )
        return [term for term in terms if term.concept not in known and not term.is_implied]

    @cached_property
    def _closest(self) -> ParsedSentence | None:
        concepts = self._sentence.concepts
        uses = (use for term in self._sentence.terms for use in self._expected.uses.get(term.concept, ()))
        sentences = dict.fromkeys(use.sentence for use in uses)
        return max(
            sentences,
            key=lambda each: len(each.concepts & concepts) / (1 + len(each.concepts | concepts)),
            default=None,
        )

    @cached_property
    def _replaced(self) -> int:
        """How many words of a like approved sentence the answer lacks. New words may stand for those."""
        closest, concepts = self._closest, self._sentence.concepts
        if not closest or 2 * len(closest.concepts & concepts) <= min(len(concepts), len(closest.concepts)):
            return 0
        return len(closest.concepts - self._comparison.answer.by_concept.keys())

    def _added(self, sign: Sign, terms: Iterable[Term], *also: str) -> Difference:
        about = frozenset([*(f"+{term.concept}" for term in terms), *also])
        message = f"new {_NAMES[sign]}, not in the sources: {quoted(self._sentence.text)}"
        return Difference(sign, about, message, after=self._sentence.text)


def _denies(wording: Statement) -> bool:
    return any(term.polarity < 0 for term in wording.terms)


def _leads_a_denial(term: Term) -> bool:
    """In "we guarantee that there is no wait", the denial does not reach back to the guarantee."""
    denied = [each.first for each in term.clause.terms if each.is_negated]
    return term.clause.mood is Mood.PLAIN and term is term.clause.terms[0] and min(denied, default=0) > term.after + 1


def _sentences(comparison: Comparison) -> list[_Sentence]:
    return [_Sentence(comparison, each) for each in comparison.reworded if not each.text.endswith("?")]
