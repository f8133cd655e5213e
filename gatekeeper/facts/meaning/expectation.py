"""What the approved wordings of one answer agree on. What they all state must stay; the rest may come and go."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from msgspec import Struct
from propcache.api import cached_property

from gatekeeper.facts.meaning.clauses import Clause, Term
from gatekeeper.facts.meaning.knowledge import Knowledge, SourceLine
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.memo import Memo
from gatekeeper.facts.value import Kind, Value, ValueSet, distinct

# A reference number may read as either of these, depending on its digits.
DIGIT_KINDS = frozenset({Kind.NUMBER, Kind.CODE})
_SHORTEST_REFERENCE = 5
# Two values in turn are a contradiction, and so is a new phone number in every answer.
_ENOUGH_TO_BE_VOLATILE = 3
_NEVER_VOLATILE = frozenset({Kind.PHONE, Kind.EMAIL})
# With fewer wordings than this, a single word is in all of them too often by luck.
_AMPLE = 5


class Use(Struct, frozen=True):
    """A term, with the text that it stands in."""

    statement: Statement
    term: Term

    @property
    def clause(self) -> Clause:
        return self.statement.clauses[self.term.clause]

    @property
    def word_before(self) -> str:
        return self.clause.words[self.term.first - 1] if self.term.first else ""


def uses(statements: Iterable[Statement], concept: str) -> list[Use]:
    return [Use(statement, term) for statement in statements for term in statement.by_concept.get(concept, ())]


def uses_of_value(statements: Iterable[Statement], value: Value) -> list[Use]:
    return [Use(statement, term) for statement in statements for term in statement.stating(value)]


@dataclass(frozen=True, eq=False)
class Expectation(Memo):
    knowledge: Knowledge
    question: Statement
    wordings: Sequence[Statement]
    # Kinds of value that must be there and may change, as the settings say.
    varies: frozenset[Kind] = frozenset()
    # Kinds that other wordings than these have shown to change by themselves.
    loose: frozenset[Kind] = frozenset()
    critical: bool = False
    # The values of the `must_say`, and those that only told the time at which the wordings were given.
    pinned: Sequence[Value] = ()
    clock: Sequence[Value] = ()

    def narrowed_to(self, wordings: Sequence[Statement]) -> "Expectation":
        return replace(self, wordings=wordings, loose=self.loose | self.volatile_kinds)

    @property
    def is_ample(self) -> bool:
        return len(self.wordings) >= _AMPLE

    @property
    def never_varied(self) -> bool:
        return len(self.wordings) == 1

    @cached_property
    def freed_kinds(self) -> frozenset[Kind]:
        """Whoever writes `varies: [number]` of a ticket "TKT-4821" means that code."""
        is_misnamed = any(
            not any(value.kind is kind for wording in self.wordings for value in wording.values)
            for kind in self.varies & DIGIT_KINDS
        )
        return self.varies | self.loose | (DIGIT_KINDS if is_misnamed else frozenset())

    @cached_property
    def live_kinds(self) -> frozenset[Kind]:
        return self.freed_kinds | self.volatile_kinds | ({value.kind for value in self.clock} & {Kind.TIME})

    @cached_property
    def known(self) -> ValueSet:
        return ValueSet(value for wording in self.wordings for value in wording.values)

    @cached_property
    def values(self) -> list[Value]:
        """Each value of the wordings once, but for the kinds that may vary."""
        free = self.freed_kinds
        every = [value for wording in self.wordings for value in wording.values if value.kind not in free]
        seen, kept = ValueSet(), []
        # Bare numbers last: in "3 days or 30", the 30 may be another wording's "30 days".
        for value in sorted(distinct(every), key=lambda value: value.kind is Kind.NUMBER):
            if value not in seen and not self._abbreviates(value, seen):
                seen.update([value])
                kept.append(value)
        return kept

    @cached_property
    def core_values(self) -> dict[Value, None]:
        """Those that every wording gives, as an ordered set."""
        shared = (each for each in self.values if all(said.known.supports(each) for said in self.wordings))
        return dict.fromkeys(each for each in shared if each not in self.clock)

    @cached_property
    def volatile_kinds(self) -> frozenset[Kind]:
        """Kinds of which every wording has a value of its own, such as a ticket number."""
        if len(self.wordings) < _ENOUGH_TO_BE_VOLATILE:
            return frozenset()
        if not any(map(self.is_passing, distinct(value for wording in self.wordings for value in wording.values))):
            return frozenset()
        kinds = [{value.kind for value in wording.values if self.is_passing(value)} for wording in self.wordings]
        shared = set.intersection(*(each | DIGIT_KINDS if each & DIGIT_KINDS else each for each in kinds))
        # An answer may leave its reference out, and a booking code that happens to have no digit is no value at all.
        referring = sum(any(map(self._is_own_reference, wording.values)) for wording in self.wordings)
        if referring >= _ENOUGH_TO_BE_VOLATILE and self.is_usual(referring):
            shared |= DIGIT_KINDS
        return frozenset(shared - _NEVER_VOLATILE)

    @cached_property
    def spread(self) -> Counter[str]:
        """In how many wordings each concept is."""
        return Counter(chain.from_iterable(wording.concepts for wording in self.wordings))

    @cached_property
    def core_concepts(self) -> frozenset[str]:
        return frozenset(concept for concept, count in self.spread.items() if count == len(self.wordings))

    @cached_property
    def background(self) -> list[SourceLine]:
        """The sentences of the sources on this subject."""
        return self.knowledge.related(set(self.question.by_concept).union(*(each.by_concept for each in self.wordings)))

    @cached_property
    def background_concepts(self) -> frozenset[str]:
        return frozenset().union(*(line.statement.concepts for line in self.background))

    def understands(self, answer: Statement) -> bool:
        """Words can be compared only within one language, and one that has word lists."""
        return answer.understood and any(each.reading.language == answer.reading.language for each in self.wordings)

    def is_usual(self, count: int) -> bool:
        """Whether so many wordings are at least half of them."""
        return 2 * count >= len(self.wordings) > 0

    def is_new(self, concept: str) -> bool:
        return concept not in self.spread and concept not in self.question.concepts

    def is_passing(self, value: Value) -> bool:
        if value in self.knowledge.values:
            return False
        return not self.is_usual(sum(value in wording.known for wording in self.wordings))

    def _is_own_reference(self, value: Value) -> bool:
        is_reference = value.kind in DIGIT_KINDS and len(value.normal) >= _SHORTEST_REFERENCE
        return is_reference and self.is_passing(value) and sum(value in each.known for each in self.wordings) == 1

    def _abbreviates(self, value: Value, fuller: ValueSet) -> bool:
        is_bare = value.kind is Kind.NUMBER
        return is_bare and fuller.supports(value) and not all(value in wording.known for wording in self.wordings)
