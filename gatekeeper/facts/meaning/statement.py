"""A text as what it says: clauses of terms, each with its concept and polarity."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from gatekeeper.facts.meaning.clauses import (
    Polarity,
    is_negative,
    leads_in,
    may_be_list_item,
    polarities,
    split_clauses,
)
from gatekeeper.facts.meaning.lexicon import Lexicon, Part, Sense, has_lexicon, lexicon
from gatekeeper.facts.meaning.tokens import Token, tokenise
from gatekeeper.facts.reader import Reading
from gatekeeper.facts.sentences import Sentence
from gatekeeper.facts.value import Kind, Value, ValueSet

# How far after a value its rate may stand: "600 API requests per minute per key".
_RATE_REACH = 7


class Term(Struct, frozen=True, gc=False):
    """A word, phrase or value that carries meaning."""

    concept: str
    text: str
    polarity: Polarity
    is_name: bool
    value: Value | None
    # Where it stands. A phrase is the part of a clause between "and"s.
    sentence: int
    clause: int
    phrase: int
    first: int
    last: int


class Clause(Struct, frozen=True):
    text: str
    words: Sequence[str]
    terms: tuple[Term, ...]
    concepts: frozenset[str]
    sentence: int
    leads_in: bool
    negative: bool
    # A condition or a question.
    supposes: bool
    # Sympathy, thanks or an offer of more help.
    is_manners: bool

    @property
    def denies(self) -> bool:
        """With a negator, or with a word such as "free"."""
        return self.negative or any(term.polarity is Polarity.DENIED for term in self.terms)


class Statement:
    """Parsed on first use. `names` are folded words known to be names, even at the start of a sentence."""

    def __init__(self, reading: Reading, names: frozenset[str] = frozenset()) -> None:
        self.reading = reading
        self.text = reading.text
        self.understood = has_lexicon(reading.language)
        self.values = tuple(value for value in reading.values if value.kind is not Kind.NAME)
        self._names = names
        self._words: list[list[str]] = []

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon(self.reading.language)

    @cached_property
    def known(self) -> ValueSet:
        return ValueSet(self.values)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        clauses: list[Clause] = []
        under_negative_heading = False
        for sentence, values in values_by_sentence(self.reading):
            found = list(self._clauses(sentence, values, len(clauses), under_negative_heading))
            if sentence.text.endswith(":"):
                under_negative_heading = any(clause.negative for clause in found[-1:])
            clauses += found
        return tuple(clauses)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for clause in self.clauses for term in clause.terms)

    @cached_property
    def by_concept(self) -> dict[str, list[Term]]:
        found: dict[str, list[Term]] = {}
        for term in self.terms:
            found.setdefault(term.concept, []).append(term)
        return found

    @cached_property
    def concepts(self) -> frozenset[str]:
        """Of words alone: values have their own rules for what counts as the same."""
        return frozenset(term.concept for term in self.terms if not term.value)

    @cached_property
    def denied(self) -> frozenset[str]:
        return frozenset(term.concept for term in self.terms if term.polarity is Polarity.DENIED)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(self.lexicon.stem(word) for clause in self.clauses for word in clause.words)

    @cached_property
    def opening(self) -> Polarity:
        """Whether the text opens with a plain yes or no."""
        first = next((each for each in self.clauses if not each.is_manners), None)
        words = [word for word in first.words if word.isalpha()] if first else []
        for polarity, listed in (Polarity.AFFIRMED, self.lexicon.agreeing), (Polarity.DENIED, self.lexicon.disagreeing):
            if words and listed.length_at(words, 0) == len(words):
                return polarity
        return Polarity.UNCLEAR

    def sentence_of(self, term: Term | Clause) -> str:
        return self.reading.sentences[term.sentence].text

    def words_after(self, term: Term, count: int) -> list[str]:
        return self._words[term.sentence][term.last + 1 : term.last + 1 + count]

    def bounds(self, term: Term) -> frozenset[str]:
        """The limits that a value is said to be, such as "at most"."""
        clause, words = self.clauses[term.clause], self._words[term.sentence]
        if clause.negative:
            return frozenset()
        before, after = words[max(0, term.first - 4) : term.first], words[term.last + 1 : term.last + 5]
        lengths = {bound: listed.ends(before) for bound, listed in self.lexicon.bounds_before.items()}
        longest = max(lengths.values(), default=0)
        leading = (bound for bound, length in lengths.items() if length == longest > 0)
        trailing = (bound for bound, listed in self.lexicon.bounds_after.items() if listed.length_at(after, 0))
        return frozenset((*leading, *trailing))

    def rates(self, term: Term) -> dict[str, str]:
        """What a value is counted by, as concept and word: seat and month in "$24 per seat per month"."""
        words = self._words[term.sentence]
        found = {}
        for at in range(term.last + 1, min(term.last + _RATE_REACH, len(words) - 1)):
            if not (words[at].isalpha() or words[at] == "/"):
                break
            if (length := self.lexicon.rates.length_at(words, at)) and at + length < len(words):
                found[self.lexicon.concept(words[at + length])] = words[at + length]
        return found

    def _clauses(self, sentence: Sentence, values: list[Value], count: int, doubtful: bool) -> Iterator[Clause]:
        words, tokens = tokenise(self.text, sentence, values, self.lexicon)
        self._words.append(words)
        names = [value for value in values if value.kind is Kind.NAME]
        parts = list(split_clauses(words, tokens, self.lexicon))
        negative = [is_negative(part, self.lexicon) for part in parts]
        denies = any(negative)
        for at, part in enumerate(parts):
            supposes = part[0].part is Part.CONDITION or words[-1] == "?"
            in_denied_list = denies and not negative[at] and may_be_list_item(part, words, self.lexicon)
            if supposes or doubtful or in_denied_list:
                signs = [Polarity(token.part is Part.CONDITION) for token in part]
            else:
                signs = polarities(part, self.lexicon)
            terms = tuple(self._terms(part, signs, words, names, count + at))
            text, spoken = self.text[part[0].start : part[-1].end], words[part[0].first : part[-1].last + 1]
            concepts = frozenset(term.concept for term in terms)
            yield Clause(
                text,
                spoken,
                terms,
                concepts,
                len(self._words) - 1,
                at == 0 and leads_in(part),
                negative[at],
                supposes,
                self.lexicon.manners.among(spoken),
            )

    def _terms(
        self, tokens: list[Token], signs: list[Polarity], words: list[str], names: list[Value], clause: int
    ) -> Iterator[Term]:
        phrase = 0
        for token, sign in zip(tokens, signs, strict=True):
            phrase += token.part is Part.LINK
            text = self.text[token.start : token.end]
            is_name = text[0].isupper() and not token.value and self._is_name(token, words[token.first], names)
            senses = token.senses
            if is_name and token.first == token.last and not senses and (token.word in self._names or len(text) == 1):
                senses = (Sense(self.lexicon.stem(words[token.first])),)
            for concept, inverted in senses:
                polarity = Polarity(-sign) if inverted else sign
                place = len(self._words) - 1, clause, phrase, token.first, token.last
                yield Term(concept, text, polarity, is_name, token.value, *place)

    def _is_name(self, token: Token, word: str, names: list[Value]) -> bool:
        is_letter = token.end - token.start == 1 and token.first > 0 and not self.lexicon.subjects.ends([word])
        return is_letter or word in self._names or any(name.start <= token.start < name.end for name in names)


def values_by_sentence(reading: Reading) -> Iterator[tuple[Sentence, list[Value]]]:
    values = list(reversed(reading.values))
    for sentence in reading.sentences:
        within = []
        while values and values[-1].start < sentence.end:
            within.append(values.pop())
        yield sentence, [value for value in within if value.start >= sentence.start]
