"""Group a sentence's tokens into clauses of terms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

from gatekeeper.facts.meaning.denial import Denial
from gatekeeper.facts.meaning.lexicon import Lexicon, Part
from gatekeeper.facts.meaning.terms import Clause, Mood, ParsedSentence, Term
from gatekeeper.facts.meaning.tokens import Token, words_of
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value

_MOODS = {
    Part.CONDITION: Mood.CONDITION,
    Part.OCCASION: Mood.OCCASION,
    Part.EXCEPTION: Mood.EXCEPTION,
    Part.CONCESSION: Mood.CONCESSION,
    Part.DOUBT: Mood.DOUBT,
}
_OPEN_A_CLAUSE, _JOIN_ITEMS = {Part.CONTRAST, Part.JOINT}, {Part.LINK, Part.ALTERNATIVE}
_STOPS = frozenset(";:()—–-|=→")
_LABEL_ENDS = frozenset(":=→")
_LONGEST_LABEL = 14
_OF_A_CLAUSE = frozenset({Part.VERB, Part.SUPPOSING, Part.NEGATOR, Part.NOTHING, Part.MANNERS})
_TERMS_IN_A_CLAUSE = 4


@dataclass(slots=True)
class _Run:
    """The tokens between two places at which a clause may end."""

    mood: Mood
    # Whether a clause must begin here.
    is_apart: bool
    tokens: list[Token] = field(default_factory=list)


class SentenceParser:
    def __init__(self, text: str, values: Mapping[Value, Value], lexicon: Lexicon) -> None:
        self._text, self._values, self._lexicon = text, values, lexicon
        self._names = [value for value in values if value.kind is Kind.NAME]
        self._words = words_of(text, tuple(values), lexicon)
        self._sentence = ParsedSentence(text, self._words.words, self._words.stems)
        self._denial = Denial(self._sentence, lexicon)

    def parse(self, heading: ParsedSentence | None, *, is_heading: bool) -> ParsedSentence:
        sentence, tokens = self._sentence, self._words.tokens
        parts = {token.part for token in tokens}
        sentence.heading, sentence.is_example = heading, Part.EXAMPLE in parts
        sentence.supposes = Part.SUPPOSING in parts or Part.CONDITION in parts
        mood = Mood.QUESTION if sentence.text.endswith("?") else Mood.LABEL if is_heading else Mood.PLAIN
        opening = (sentence.words[token.first] for token in tokens[:-1][:_LONGEST_LABEL])
        colon = next((at for at, word in enumerate(opening) if word in _LABEL_ENDS), 0)
        label, body = self._clauses(tokens[:colon], Mood.LABEL) if colon else [], self._clauses(tokens[colon:], mood)
        sentence.clauses = [*label, *body]
        sentence.terms = [term for clause in sentence.clauses for term in clause.terms]
        sentence.concepts = frozenset([term.concept for term in sentence.terms])
        for host, clause in pairwise(body):
            if clause.mood is Mood.EXCEPTION:
                self._denial.except_from(host, clause)
        is_verdict = bool(label) and self._denial.pass_to_label(label, body, tokens[colon].after)
        if body and not is_verdict and (leads := label or (heading.clauses if heading else [])):
            self._denial.pass_from_lead(leads[-1], body, is_item=not _is_a_clause(tokens[colon:]))
        return sentence

    def _clauses(self, tokens: list[Token], mood: Mood) -> list[Clause]:
        runs = _joined(self._runs(tokens, mood))
        return [self._clause(run) for run in runs if any(each.part is not Part.PUNCTUATION for each in run.tokens)]

    def _runs(self, tokens: list[Token], mood: Mood) -> list[_Run]:
        runs = [_Run(mood, is_apart=True)]
        for token in tokens:
            part, word = token.part, self._sentence.words[token.first]
            if part in _MOODS and mood is not Mood.QUESTION:
                runs.append(_Run(_MOODS[part], is_apart=True))
            elif part in _OPEN_A_CLAUSE or (word in _STOPS and part is Part.PUNCTUATION):
                runs.append(_Run(mood, is_apart=True))
            elif word == ",":
                runs.append(_Run(mood, is_apart=runs[-1].mood is not mood))
            elif part in _JOIN_ITEMS:
                runs.append(_Run(runs[-1].mood, is_apart=False))
            runs[-1].tokens.append(token)
        return runs

    def _clause(self, run: _Run) -> Clause:
        tokens = [token for token in run.tokens if token.part is not Part.PUNCTUATION]
        parts = {token.part for token in tokens}
        clause = Clause(self._sentence, self._written(tokens[0].first, tokens[-1].after), run.mood)
        clause.is_manners, clause.is_contrast = Part.MANNERS in parts, tokens[0].part is Part.CONTRAST
        clause.has_verb = Part.SUBJECT in parts or Part.VERB in parts
        clause.terms = [self._term(token, clause) for token in tokens if token.concept]
        if implied := self._implied_terms(clause, [each for each in tokens if each.value or each.part in _MOODS]):
            clause.terms = sorted([*implied, *clause.terms], key=attrgetter("first"))
        self._denial.mark(clause, tokens)
        return clause

    def _term(self, token: Token, clause: Clause) -> Term:
        text = token.value.text if token.value else self._written(token.first, token.after)
        term = Term(token.concept, text, clause, token.first, token.after, is_opposite=token.is_opposite)
        if token.value:
            term.value, term.bound, term.rate = self._values[token.value], token.bound, token.rate
        elif self._names:
            start = self._words.spans[token.first][0]
            term.is_name = any(name.start <= start < name.end for name in self._names)
        return term

    def _implied_terms(self, clause: Clause, tokens: list[Token]) -> list[Term]:
        """ "Unless" implies an exception, "$5" a cost, "$0" none, and "5 out of 5" something high."""
        lexicon = self._lexicon
        implied: dict[str, Token] = {}
        for token in tokens:
            if token.part is Part.EXCEPTION:
                implied.setdefault(lexicon.exception, token)
            elif token.value and token.value.kind is Kind.MONEY and lexicon.price:
                implied.setdefault(lexicon.price, token)
            elif token.value and token.rate.isdigit() and lexicon.degrees:
                share = (float(token.value.normal) - 1) / max(1, int(token.rate) - 1)
                implied.setdefault(lexicon.degrees[round(min(1, max(0, share)) * (len(lexicon.degrees) - 1))], token)
        terms = []
        for concept, (_, _, _, first, after, value, *_) in implied.items():
            is_free = concept == lexicon.price and bool(value and value.figure == "0")
            text = self._written(first, after)
            terms.append(Term(concept, text, clause, first, after, is_opposite=is_free, is_implied=True))
        return [term for term in terms if term.concept not in clause.concepts]

    def _written(self, first: int, after: int) -> str:
        return self._text[self._words.spans[first][0] : self._words.spans[after - 1][1]]


def _joined(runs: list[_Run]) -> Iterator[_Run]:
    """An item of a list belongs to the clause before it or, where there is none, to the one after."""
    clause, stands_alone = runs[0], _is_a_clause(runs[0].tokens)
    for run in runs[1:]:
        is_clause = _is_a_clause(run.tokens)
        if run.is_apart or (is_clause and stands_alone and not _goes_on_denying(clause, run)):
            yield clause
            clause, stands_alone = run, is_clause
        else:
            clause.tokens += run.tokens
            stands_alone = stands_alone or is_clause
    yield clause


def _goes_on_denying(clause: _Run, run: _Run) -> bool:
    """ "No booking or card fees are due" is one clause."""
    return clause.tokens[0].part is Part.NEGATOR and run.tokens[0].part is Part.ALTERNATIVE and len(clause.tokens) < 4


def _is_a_clause(tokens: list[Token]) -> bool:
    """A few words with no subject, verb, value or denial are only an item of a list."""
    content = 0
    for at, token in enumerate(tokens):
        # The number in "our line, 555-0142, is closed" only names the line.
        is_a_fact = token.value and (content or token is not tokens[-1] or token.value.kind not in CONTACT_KINDS)
        if is_a_fact or token.is_opposite or token.part in _OF_A_CLAUSE or (at < 2 and token.part is Part.SUBJECT):
            return True
        content += bool(token.concept)
    return content >= _TERMS_IN_A_CLAUSE
