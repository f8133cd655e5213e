"""A text as what it says. Each view is worked out when it is first needed."""

from itertools import groupby
from operator import attrgetter

from propcache.api import cached_property

from gatekeeper.facts.meaning.clauses import Clause, Term
from gatekeeper.facts.meaning.denial import Polarity
from gatekeeper.facts.meaning.lexicon import Lexicon, has_lexicon, lexicon
from gatekeeper.facts.meaning.parsing import clauses_of
from gatekeeper.facts.meaning.tokens import concept_of
from gatekeeper.facts.memo import Memo
from gatekeeper.facts.reader import Reading
from gatekeeper.facts.value import Kind, Value, ValueSet, same_fact

# Terms are compared in pairs, so only the first mentions of a word count. This keeps a very long answer linear.
_MOST_MENTIONS = 12


class Statement(Memo):
    def __init__(self, reading: Reading, names: frozenset[str] = frozenset()) -> None:
        self.reading = reading
        self.text = reading.text
        self.understood = has_lexicon(reading.language)
        # Capitals are only a hint of a name, so names are compared as words.
        self.values = tuple([value for value in reading.values if value.kind is not Kind.NAME])
        self._names = names

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon(self.reading.language)

    @cached_property
    def known(self) -> ValueSet:
        return ValueSet(self.values)

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses_of(self.reading, self.lexicon, self._names)

    @cached_property
    def terms(self) -> list[Term]:
        return [term for clause in self.clauses for term in clause.terms]

    @cached_property
    def by_concept(self) -> dict[str, list[Term]]:
        found: dict[str, list[Term]] = {}
        for term in self.terms:
            if term.concept not in found:
                found[term.concept] = [term]
            elif len(found[term.concept]) < _MOST_MENTIONS:
                found[term.concept].append(term)
        return found

    @cached_property
    def by_sentence(self) -> dict[int, list[Term]]:
        return {sentence: list(terms) for sentence, terms in groupby(self.terms, attrgetter("sentence"))}

    @cached_property
    def concepts(self) -> frozenset[str]:
        """Of words alone: values have their own rules for what counts as the same."""
        return frozenset([term.concept for term in self.terms if not term.value])

    @cached_property
    def denied(self) -> frozenset[str]:
        return frozenset([term.concept for term in self.terms if term.polarity < 0])

    @cached_property
    def denials(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.negative and not clause.is_manners]

    @cached_property
    def opening(self) -> Clause | None:
        """The first clause that is more than manners."""
        return next((clause for clause in self.clauses if not clause.is_manners), None)

    @cached_property
    def verdict(self) -> Polarity:
        """Whether the text opens with a plain yes or no."""
        words = tuple(word for word in self.opening.words if word.isalpha()) if self.opening else ()
        return Polarity((words in self.lexicon.agreeing) - (words in self.lexicon.disagreeing))

    def has(self, concept: str) -> bool:
        """As a term, or as a word that passed for filler."""
        return concept in self.by_concept or concept in self._stems

    def stating(self, value: Value) -> list[Term]:
        return self.by_concept.get(concept_of(value)) or self.once(Statement._alike, value)

    def around(self, term: Term) -> Clause:
        return self.clauses[term.clause]

    def clauses_in(self, sentence: int) -> list[Clause]:
        return self._clauses_by_sentence[sentence]

    @cached_property
    def _clauses_by_sentence(self) -> dict[int, list[Clause]]:
        return {sentence: list(clauses) for sentence, clauses in groupby(self.clauses, attrgetter("sentence"))}

    def _alike(self, value: Value) -> list[Term]:
        terms = self.terms if value in self.known else ()
        return [term for term in terms if term.value and same_fact(term.value, value)][:_MOST_MENTIONS]

    @cached_property
    def _stems(self) -> frozenset[str]:
        return frozenset(self.lexicon.stem(word) for clause in self.clauses for word in clause.words)
