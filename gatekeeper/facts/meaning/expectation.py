"""What the approved wordings of one answer agree on. What they all state must stay; the rest may come and go."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from statistics import fmean

from propcache.api import cached_property

from gatekeeper.facts.meaning.arithmetic import worked_out
from gatekeeper.facts.meaning.clock import has_date_stamp
from gatekeeper.facts.meaning.knowledge import Knowledge, SourceLine
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import ParsedSentence, Term
from gatekeeper.facts.memo import Memo, remembered
from gatekeeper.facts.value import Kind, Value, ValueSet, distinct

# A reference number may read as either of these, depending on its digits.
DIGIT_KINDS = frozenset({Kind.NUMBER, Kind.CODE})
# With fewer wordings than this, a single word is in all of them too often by luck.
_AMPLE = 5
_LINES_FOR_A_SENTENCE = 4
# Two values in turn are a contradiction, and so is a new phone number in every answer.
_ENOUGH_TO_BE_LIVE = 3
_NEVER_LIVE = frozenset({Kind.PHONE, Kind.EMAIL})


@dataclass(frozen=True, eq=False)
class Expectation(Memo):
    # The documents, and then whatever counts as a source for this answer alone.
    sources: Sequence[Knowledge]
    question: Statement
    wordings: Sequence[Statement]
    # Kinds of value that must be there and may change, as the settings say.
    varies: frozenset[Kind] = frozenset()
    # Kinds that other wordings than these have shown to change by themselves.
    loose: frozenset[Kind] = frozenset()
    critical: bool = False
    # The phrases of the `must_say`.
    required: Sequence[Statement] = ()
    # The values that only told the time at which the wordings were given.
    clock: Sequence[Value] = ()
    # Sentences of the sources that were edited since, and so vouch for nothing until a person approves.
    edited: Collection[str] = ()

    def narrowed_to(self, wordings: Sequence[Statement]) -> "Expectation":
        return replace(self, wordings=wordings)

    @property
    def has_sources(self) -> bool:
        return any(self.sources)

    @property
    def is_ample(self) -> bool:
        return len(self.wordings) >= _AMPLE

    @property
    def never_varied(self) -> bool:
        return len(self.wordings) == 1

    @property
    def is_terse(self) -> bool:
        return all(len(wording.sentences) <= 2 for wording in self.wordings)

    def is_usual(self, count: int) -> bool:
        """Whether so many wordings are at least half of them."""
        return 2 * count >= len(self.wordings) > 0

    def understands(self, answer: Statement) -> bool:
        """Words can be compared only within one language, and one that has word lists."""
        return answer.understood and any(each.reading.language == answer.reading.language for each in self.wordings)

    # Values

    def is_sourced(self, value: Value) -> bool:
        grounds = *(each.known for each in (self.question, *self.required)), *(each.values for each in self.sources)
        return any(ground.supports(value) for ground in grounds)

    @cached_property
    def known(self) -> ValueSet:
        return ValueSet(value for wording in self.wordings for _, value in wording.value_terms)

    @cached_property
    def freed_kinds(self) -> frozenset[Kind]:
        """Whoever writes `varies: [number]` of a ticket "TKT-4821" means that code."""
        given = {value.kind for wording in self.wordings for value in wording.values}
        return self.varies | self.loose | (DIGIT_KINDS if self.varies & DIGIT_KINDS - given else frozenset())

    @cached_property
    def held(self) -> list[tuple[Term, Value]]:
        """Each mention of a value that the agent is held to: none that is live, a timestamp or part of an example."""
        terms = [pair for wording in self.wordings for pair in wording.value_terms]
        free = set(self.clock).union(*map(self._examples_in, self.wordings))
        free.update(value for _, value in terms if has_date_stamp(value))
        free = {value for value in free if value in self.clock or not self.is_sourced(value)}
        return [(term, value) for term, value in terms if value.kind not in self.freed_kinds and value not in free]

    def _examples_in(self, wording: Statement) -> set[Value]:
        """A figure that comes with no calculation is a rule if it keeps coming: "if you cancel 48 hours ahead"."""
        example = worked_out(wording, self._is_a_fact, self.question.values)
        shown = {each for term, each in wording.value_terms if term.sentence.is_example and not self._is_a_fact(each)}
        lone = example.premises | shown if len(shown) == 1 else example.premises - shown
        steady = {value for value in lone if self._wordings_with(value) == len(self.wordings)}
        return example.supposed | (shown | example.premises) - steady

    def _is_a_fact(self, value: Value) -> bool:
        return self.is_sourced(value) or self.is_usual(sum(value in stated for stated in self._stated))

    @cached_property
    def _stated(self) -> list[ValueSet]:
        """The values that each wording gives outright."""
        return [ValueSet(one for term, one in each.value_terms if term.sentence.is_outright) for each in self.wordings]

    @cached_property
    def core_values(self) -> dict[Value, None]:
        """Those that every wording gives, as an ordered set."""
        seen = ValueSet()
        core: dict[Value, None] = {}
        # Bare numbers last: in "3 days or 30", the 30 may be another wording's "30 days".
        for value in sorted(distinct(value for _, value in self.held), key=lambda value: value.kind is Kind.NUMBER):
            is_repeat = seen.supports(value) if value.kind is Kind.NUMBER else value in seen
            is_in_all = not is_repeat and all(wording.known.supports(value) for wording in self.wordings)
            # A bare "3" supports "3 pm", which is not enough to make that core.
            if is_in_all and (value.kind is Kind.NUMBER or self.is_usual(self._wordings_with(value))):
                seen.update([value])
                core[value] = None
        return core

    @remembered
    def is_passing(self, value: Value) -> bool:
        """Whether it is in no source and few wordings, as a ticket number or a balance is."""
        return not self.is_usual(self._wordings_with(value)) and not self.is_sourced(value)

    def _wordings_with(self, value: Value) -> int:
        return sum(value in wording.known for wording in self.wordings)

    @cached_property
    def live_kinds(self) -> frozenset[Kind]:
        """Those of which several wordings each have a value of their own."""
        passing = {(self.kind_of(term, value), value.normal) for term, value in self.held if self.is_passing(value)}
        live = {kind for kind, count in Counter(kind for kind, _ in passing).items() if count >= _ENOUGH_TO_BE_LIVE}
        return frozenset(live | DIGIT_KINDS if Kind.NUMBER in live else live) - _NEVER_LIVE

    def kind_of(self, term: Term, value: Value) -> Kind:
        """A reference is a number, also where it reads as a code or a phone number: "receipt 5877-2946-4152"."""
        lexicon, stems = self.question.lexicon, term.sentence.stems
        is_bare = value.text.isdigit() and lexicon.contact not in term.sentence.concepts
        is_no_phone = value.kind is Kind.PHONE and (is_bare or lexicon.names_a_serial(stems[: term.first]))
        return Kind.NUMBER if is_no_phone or value.kind is Kind.CODE else value.kind

    @cached_property
    def pinned(self) -> list[Value]:
        return [value for phrase in self.required for value in phrase.values]

    # Words

    @cached_property
    def spread(self) -> Counter[str]:
        """In how many wordings each concept is."""
        return Counter(chain.from_iterable(wording.concepts for wording in self.wordings))

    @cached_property
    def core_concepts(self) -> frozenset[str]:
        return frozenset(concept for concept, count in self.spread.items() if count == len(self.wordings))

    @cached_property
    def slight(self) -> frozenset[str]:
        return frozenset().union(*(wording.lexicon.slight for wording in self.wordings))

    @cached_property
    def varying_names(self) -> frozenset[str]:
        names = (term.concept for term in self.terms if term.is_name) if Kind.NAME in self.varies else ()
        return frozenset(names)

    @cached_property
    def prefixed(self) -> dict[str, set[str]]:
        """By concept, those of the wordings that may be its opposite by a prefix."""
        found: dict[str, set[str]] = {}
        for wording in self.wordings:
            for concept, (term, *_) in wording.by_concept.items():
                found.setdefault(wording.lexicon.root(term.text), set()).add(concept)
        return found

    @cached_property
    def uses(self) -> dict[str, list[Term]]:
        """By concept, its mentions in the wordings."""
        found: dict[str, list[Term]] = {}
        for concept, terms in (pair for wording in self.wordings for pair in wording.by_concept.items()):
            found.setdefault(concept, []).extend(terms)
        return found

    @cached_property
    def terms(self) -> frozenset[Term]:
        return frozenset(term for wording in self.wordings for term in wording.terms)

    def says_verbatim(self, sentence: ParsedSentence) -> bool:
        """Whether it was approved word for word, under the same heading."""
        return sentence.in_context in self._said

    @cached_property
    def _said(self) -> frozenset[tuple[str, str]]:
        return frozenset(each.in_context for each in self.sentences)

    @cached_property
    def sentences(self) -> list[ParsedSentence]:
        return [sentence for wording in self.wordings for sentence in wording.sentences]

    def share(self, concept: str, is_such: Callable[[Term], bool]) -> float:
        """Of the wordings, those that have such a mention of it."""
        return fmean(any(map(is_such, wording.by_concept.get(concept, ()))) for wording in self.wordings)

    def is_new(self, concept: str) -> bool:
        asked = self.question, *self.required
        return concept not in self.spread and not any(concept in each.concepts for each in asked)

    def is_unheard_of(self, concept: str) -> bool:
        return self.is_new(concept) and not self.is_sourced_word(concept)

    # Sources

    def is_sourced_word(self, concept: str) -> bool:
        return any(source.mentions(concept) for source in self.sources)

    @remembered
    def lines_for(self, sentence: ParsedSentence) -> list[SourceLine]:
        """The sentences of the sources that are on the same subject."""
        concepts = sentence.concepts_with_heading
        lines = (line for each in self.sources for line in each.related(concepts, _LINES_FOR_A_SENTENCE))
        return [line for line in lines if line.sentence.text not in self.edited]
