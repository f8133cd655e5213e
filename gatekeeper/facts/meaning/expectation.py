"""What the approved wordings of one answer agree on. What they all state must stay; the rest may come and go."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from gatekeeper.facts.meaning.knowledge import Knowledge, Line
from gatekeeper.facts.meaning.statement import Statement, Term
from gatekeeper.facts.value import Kind, Value, ValueSet, same_fact

# A reference number may read as any of these, depending on its digits.
_DIGIT_KINDS = frozenset({Kind.NUMBER, Kind.CODE})


class Expectation:
    def __init__(
        self, knowledge: Knowledge, question: Statement, wordings: Sequence[Statement], varies: Iterable[str] = ()
    ):
        self.knowledge = knowledge
        self.varies = frozenset(map(Kind, varies))
        self.question = question
        self.wordings = wordings

    @cached_property
    def known(self) -> ValueSet:
        return ValueSet(value for wording in self.wordings for value in wording.values)

    @cached_property
    def values(self) -> list[Value]:
        """Each value of the wordings once, but for the kinds that may vary."""
        every = [value for wording in self.wordings for value in wording.values if value.kind not in self.varies]
        seen, distinct = ValueSet(), []
        # Bare numbers last: in "3 days or 30", the 30 may be another wording's "30 days".
        for value in sorted(every, key=lambda value: value.kind is Kind.NUMBER):
            if value not in seen and not (value.kind is Kind.NUMBER and self._abbreviates(value, seen)):
                seen.update([value])
                distinct.append(value)
        return distinct

    @cached_property
    def core_values(self) -> list[Value]:
        return [value for value in self.values if all(each.known.supports(value) for each in self.wordings)]

    @cached_property
    def volatile_kinds(self) -> frozenset[Kind]:
        """Kinds of which every wording has a value of its own, such as a ticket number."""
        if len(self.wordings) < 2:
            return frozenset()
        kinds = [{value.kind for value in wording.values if self.is_one_off(value)} for wording in self.wordings]
        return frozenset.intersection(
            *(frozenset(each | _DIGIT_KINDS if each & _DIGIT_KINDS else each) for each in kinds)
        )

    @cached_property
    def spread(self) -> Counter[str]:
        """In how many wordings each concept is."""
        return Counter(concept for wording in self.wordings for concept in wording.concepts)

    @cached_property
    def core_concepts(self) -> frozenset[str]:
        return frozenset(concept for concept, count in self.spread.items() if count == len(self.wordings))

    @cached_property
    def background(self) -> list[Line]:
        """The sentences of the sources on this subject."""
        return self.knowledge.related({each for said in (self.question, *self.wordings) for each in said.by_concept})

    def understands(self, answer: Statement) -> bool:
        """Words can be compared only within one language that has word lists."""
        return answer.understood and all(each.reading.language == answer.reading.language for each in self.wordings[:1])

    def is_usual(self, count: int) -> bool:
        """Whether so many wordings are at least half of them."""
        return 2 * count >= len(self.wordings) > 0

    def is_new(self, concept: str) -> bool:
        return concept not in self.spread and concept not in self.question.concepts

    def mentions(self, concept: str) -> list[tuple[Statement, Term]]:
        return [(wording, term) for wording in self.wordings for term in wording.by_concept.get(concept, ())]

    def _abbreviates(self, number: Value, fuller: ValueSet) -> bool:
        return fuller.supports(number) and not all(number in wording.known for wording in self.wordings)

    def is_one_off(self, value: Value) -> bool:
        return sum(value in wording.known for wording in self.wordings) == 1 and value not in self.knowledge.values


def terms_stating(statement: Statement, value: Value) -> list[Term]:
    if value not in statement.known:
        return []
    return [term for term in statement.terms if term.value and same_fact(term.value, value)]
