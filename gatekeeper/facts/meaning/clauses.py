"""Cut a text into clauses of terms."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from gatekeeper.facts.meaning.denial import Polarity, negations_in, polarities
from gatekeeper.facts.meaning.lexicon import Lexicon, Part, Sense
from gatekeeper.facts.meaning.tokens import VALUE, Token, tokenise
from gatekeeper.facts.reader import Reading
from gatekeeper.facts.sentences import Sentence
from gatekeeper.facts.value import Kind, Value

_BREAKS = frozenset(",;–—-")
# "Cats, dogs and birds are not allowed": a piece with this few terms may be an item of a list.
_LIST_ITEM = 3
_LONGEST_LIST = 12


class Term(Struct, frozen=True, gc=False):
    """A word, phrase or value that carries meaning."""

    concept: str
    text: str
    polarity: Polarity
    is_name: bool
    value: Value | None
    # Where it stands. A phrase is the part of a clause between links; `first` and `last` count the clause's words.
    sentence: int
    clause: int
    phrase: int
    first: int
    last: int


class Clause(Struct, frozen=True, gc=False):
    text: str
    words: list[str]
    terms: tuple[Term, ...]
    concepts: frozenset[str]
    sentence: int
    negative: bool
    # It is a condition or a question.
    supposes: bool
    # It only sets the scene for the next: "For members, it is $5".
    leads_in: bool
    # It is sympathy, thanks or an offer of more help.
    is_manners: bool


class _Part(NamedTuple):
    """A clause in the making."""

    tokens: list[Token]
    negations: list[int]


class Parser:
    """For one text. `names` are folded words known to be names, even at the start of a sentence."""

    def __init__(self, reading: Reading, lexicon: Lexicon, names: frozenset[str]) -> None:
        self._reading = reading
        self._lexicon = lexicon
        self._names = names
        self._clauses: list[Clause] = []
        # Of the sentence in hand.
        self._words: list[str] = []
        self._capitalised: list[Value] = []

    def clauses(self) -> list[Clause]:
        under_negative_heading = False
        for number, (sentence, values) in enumerate(values_by_sentence(self._reading)):
            self._words, tokens = tokenise(self._reading.text, sentence, values, self._lexicon)
            self._capitalised = [value for value in values if value.kind is Kind.NAME]
            self._add_sentence(number, tokens, under_negative_heading)
            if sentence.text.endswith(":"):
                under_negative_heading = self._clauses[-1].negative
        return self._clauses

    def _add_sentence(self, sentence: int, tokens: Sequence[Token], doubtful: bool) -> None:
        parts = [_Part(part, negations_in(part, self._lexicon)) for part in self._split(tokens)]
        # A bare "no" may answer the clause before it: "Guaranteed, no."
        denies = any(part.negations for part in parts) or any(part[-1].part is Part.NEGATOR for part, _ in parts[1:])
        for at, (part, negations) in enumerate(parts):
            opener = part[0]
            supposes = opener.part is Part.CONDITION or self._words[-1] == "?"
            signs = _unclear(part) if supposes or doubtful else self._signs(parts[at : at + _LONGEST_LIST], denies)
            terms = tuple(self._terms(sentence, part, signs))
            words = self._words[opener.first : part[-1].last + 1]
            sets_scene = opener.first == 0 and opener.part in (Part.PREPOSITION, Part.CONDITION)
            clause = Clause(
                text=self._reading.text[opener.start : part[-1].end],
                words=words,
                terms=terms,
                concepts=frozenset(term.concept for term in terms),
                sentence=sentence,
                negative=bool(negations),
                supposes=supposes,
                leads_in=sets_scene and not any(term.value for term in terms),
                is_manners=self._lexicon.manners.among(words),
            )
            self._clauses.append(clause)

    def _signs(self, ahead: Sequence[_Part], sentence_denies: bool) -> list[Polarity]:
        """For the first of these clauses."""
        clause, negations = ahead[0]
        if negations and self._sets_limit(clause[negations[0] :]):
            return _unclear(clause)
        if sentence_denies and not negations and self._may_be_list_item(clause):
            return [Polarity.DENIED] * len(clause) if self._goes_on_denying(ahead) else _unclear(clause)
        return polarities(clause, negations, self._lexicon)

    def _split(self, tokens: Sequence[Token]) -> Iterator[list[Token]]:
        clause: list[Token] = []
        for token in tokens:
            is_break = token.word in _BREAKS
            joins_clauses = (
                token.part is Part.LINK
                and token.word not in self._lexicon.prepositions
                and self._is_subject(token.last + 1)
            )
            if is_break and clause and not any(each.value for each in clause) and self._is_lone_value(token.last + 1):
                continue
            if clause and (is_break or joins_clauses or token.part in (Part.JOINT, Part.CONDITION)):
                yield clause
                clause = []
            if not is_break:
                clause.append(token)
        if clause:
            yield clause

    def _is_lone_value(self, place: int) -> bool:
        """In "adults, $12; children, $5", each price belongs to the clause before it."""
        value, *following = self._words[place : place + 2] or [""]
        return value == VALUE and all(word in _BREAKS for word in following)

    def _is_subject(self, place: int) -> bool:
        return place < len(self._words) and self._words[place] in self._lexicon.subjects

    def _goes_on_denying(self, ahead: Sequence[_Part]) -> bool:
        """Whether these are the later items of "we do not take cash, cheques or cards"."""
        last_terms = self._clauses[-1].terms[-1:] if ahead[0].tokens[0].first and self._clauses else ()
        if not any(term.polarity is Polarity.DENIED for term in last_terms):
            return False
        items = takewhile(self._may_be_list_item, (part.tokens for part in ahead if not part.negations))
        return any(token.word in self._lexicon.alternatives for item in items for token in item)

    def _sets_limit(self, denied: Sequence[Token]) -> bool:
        return any(
            token.value and self._lexicon.comparatives.length_before(self._words, token.first) for token in denied
        )

    def _may_be_list_item(self, clause: Sequence[Token]) -> bool:
        stands_alone = clause[0].part is Part.JOINT or any(self._is_subject(token.first) for token in clause)
        return not stands_alone and sum(bool(token.senses) for token in clause) <= _LIST_ITEM

    def _terms(self, sentence: int, clause: Sequence[Token], signs: Sequence[Polarity]) -> Iterator[Term]:
        phrase, offset = 0, clause[0].first
        for token, sign in zip(clause, signs, strict=True):
            phrase += token.part is Part.LINK
            text = self._reading.text[token.start : token.end]
            is_capital = text[0].isupper() and not token.value
            is_known_name = is_capital and self._is_known_name(token)
            is_name = is_known_name or (is_capital and any(n.start <= token.start < n.end for n in self._capitalised))
            # As a name, even filler means something: the Plus plan, grade A.
            senses = token.senses or ((Sense(self._lexicon.stem(token.word)),) if is_known_name else ())
            for concept, inverted in senses:
                place = sentence, len(self._clauses), phrase, token.first - offset, token.last - offset
                yield Term(concept, text, Polarity(-sign) if inverted else sign, is_name, token.value, *place)

    def _is_known_name(self, token: Token) -> bool:
        is_letter = token.end - token.start == 1 and token.first > 0 and not self._is_subject(token.first)
        return is_letter or (token.first == token.last and token.word in self._names)


def _unclear(clause: Sequence[Token]) -> list[Polarity]:
    """Only an "unless" is meant, whatever follows it."""
    return [Polarity(token.part is Part.CONDITION) for token in clause]


def values_by_sentence(reading: Reading) -> Iterator[tuple[Sentence, list[Value]]]:
    values = list(reversed(reading.values))
    for sentence in reading.sentences:
        within = []
        while values and values[-1].start < sentence.end:
            within.append(values.pop())
        yield sentence, [value for value in within if value.start >= sentence.start]
