"""Cut a sentence into clauses of terms."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from gatekeeper.facts.meaning.denial import Polarity, negations_in, polarities
from gatekeeper.facts.meaning.lexicon import Lexicon, Part, Sense
from gatekeeper.facts.meaning.tokens import VALUE, Token, tokenise
from gatekeeper.facts.value import Kind, Value

_BREAKS = frozenset(",;–—-")
_OPEN_A_CLAUSE = frozenset({Part.JOINT, Part.CONDITION})
_MAY_END_A_CLAUSE = _OPEN_A_CLAUSE | {Part.LINK, Part.MARK}
_SET_THE_SCENE = frozenset({Part.PREPOSITION, Part.CONDITION})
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


class _Part(Struct, gc=False):
    """A clause in the making."""

    tokens: list[Token]
    negations: list[int]


class Parser:
    """For one sentence. `names` are folded words known to be names, even at its start."""

    def __init__(self, text: str, values: Sequence[Value], lexicon: Lexicon, names: frozenset[str]) -> None:
        self._text = text
        self._lexicon = lexicon
        self._names = names
        self._words, self._tokens = tokenise(text, values, lexicon)
        self._in_names = {at for value in values if value.kind is Kind.NAME for at in range(value.start, value.end)}
        self._clauses: list[Clause] = []

    def concepts(self) -> set[str]:
        """Those of its clauses, for less work."""
        return {sense.concept for token in self._tokens for sense in token.senses or self._senses_as_name(token)}

    def clauses(self, *, doubtful: bool) -> list[Clause]:
        """In a `doubtful` sentence, nothing is surely affirmed or denied."""
        parts = [_Part(part, negations_in(part, self._lexicon)) for part in self._split()]
        # A bare "no" may answer the clause before it: "Guaranteed, no."
        denies = any(part.negations or (at and part.tokens[-1].part is Part.NEGATOR) for at, part in enumerate(parts))
        for at, part in enumerate(parts):
            opener, closer = part.tokens[0], part.tokens[-1]
            supposes = opener.part is Part.CONDITION or self._words[-1] == "?"
            is_unclear = supposes or doubtful
            signs = _unclear(part.tokens) if is_unclear else self._signs(parts[at : at + _LONGEST_LIST], denies)
            terms = tuple(self._terms(part.tokens, signs))
            words = self._words[opener.first : closer.last + 1]
            sets_scene = opener.first == 0 and opener.part in _SET_THE_SCENE
            clause = Clause(
                text=self._text[opener.start : closer.end],
                words=words,
                terms=terms,
                concepts=frozenset([term.concept for term in terms]),
                sentence=0,
                negative=bool(part.negations),
                supposes=supposes,
                leads_in=sets_scene and not any(term.value for term in terms),
                is_manners=self._lexicon.manners.among(words),
            )
            self._clauses.append(clause)
        return self._clauses

    def _signs(self, ahead: Sequence[_Part], sentence_denies: bool) -> list[Polarity]:
        """For the first of these clauses."""
        clause, negations = ahead[0].tokens, ahead[0].negations
        if negations and self._sets_limit(clause[negations[0] :]):
            return _unclear(clause)
        if sentence_denies and not negations and self._may_be_list_item(clause):
            return [Polarity.DENIED] * len(clause) if self._goes_on_denying(ahead) else _unclear(clause)
        return polarities(clause, negations, self._lexicon)

    def _split(self) -> Iterator[list[Token]]:
        clause: list[Token] = []
        for token in self._tokens:
            if token.part not in _MAY_END_A_CLAUSE:
                clause.append(token)
                continue
            is_break = token.word in _BREAKS
            joins_clauses = (
                token.part is Part.LINK
                and token.word not in self._lexicon.prepositions
                and self._is_subject(token.last + 1)
            )
            if is_break and clause and not any(each.value for each in clause) and self._is_lone_value(token.last + 1):
                continue
            if clause and (is_break or joins_clauses or token.part in _OPEN_A_CLAUSE):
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
        last_terms = self._clauses[-1].terms[-1:] if self._clauses else ()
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

    def _terms(self, clause: Sequence[Token], signs: Sequence[Polarity]) -> Iterator[Term]:
        number, phrase, offset, link = len(self._clauses), 0, clause[0].first, Part.LINK
        for token, sign in zip(clause, signs, strict=True):
            phrase += token.part is link
            for concept, inverted in token.senses or self._senses_as_name(token):
                text = self._text[token.start : token.end]
                is_name = text[0].isupper() and not token.value and self._is_name(token)
                polarity = Polarity(-sign) if inverted else sign
                first, last = token.first - offset, token.last - offset
                yield Term(concept, text, polarity, is_name, token.value, 0, number, phrase, first, last)

    def _senses_as_name(self, filler: Token) -> tuple[Sense, ...]:
        """As a name, even filler means something: the Plus plan, grade A."""
        is_name = self._text[filler.start].isupper() and self._is_known_name(filler)
        return (Sense(self._lexicon.stem(filler.word)),) if is_name else ()

    def _is_name(self, token: Token) -> bool:
        return token.start in self._in_names or self._is_known_name(token)

    def _is_known_name(self, token: Token) -> bool:
        is_letter = token.end - token.start == 1 and token.first > 0 and not self._is_subject(token.first)
        return is_letter or (token.first == token.last and token.word in self._names)


def _unclear(clause: Sequence[Token]) -> list[Polarity]:
    """Only an "unless" is meant, whatever follows it."""
    return [Polarity.AFFIRMED if token.part is Part.CONDITION else Polarity.UNCLEAR for token in clause]
