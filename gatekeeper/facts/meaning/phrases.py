"""Find a phrase from the settings in an answer: its own words, in any inflection, and its values, in any spelling."""

import re
from collections.abc import Iterator, Sequence

from gatekeeper.facts.language import fold, words
from gatekeeper.facts.meaning.difference import ADDED_MARK, Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import OPPOSITE_BOUNDS, ParsedSentence, Polarity, Term
from gatekeeper.facts.reader import Reading
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, same_fact

# The words between "call" and the number in "do not call us on 555-0142".
_OBJECT_REACH = 3


def unsaid(required: Sequence[Statement], answer: Statement, knowledge: Knowledge) -> Iterator[Difference]:
    for phrase in required:
        if is_stated(phrase, answer):
            continue
        shown, about = quoted(phrase.text), frozenset({phrase.text})
        if _sentences_with(_in_language_of(answer, phrase), answer):
            yield Difference(Sign.UNSAID, about, f"says the opposite of {shown}", phrase.text, proof=Proof.TWICE)
        elif rival := _rival(phrase, required, answer, knowledge):
            proof = Proof.ONCE if rival.kind in CONTACT_KINDS else Proof.TWICE
            message = f"must say {shown}, but gives {rival.text}"
            yield Difference(Sign.UNSAID, about, message, phrase.text, rival.text, proof)
        else:
            yield Difference(Sign.UNSAID, about, f"does not say {shown}", phrase.text, proof=Proof.TWICE)


def forbidden(banned: Sequence[Statement], answer: Statement) -> Iterator[Difference]:
    """A single word is forbidden wherever it stands. A longer phrase is a claim, and to deny it is not to make it."""
    for phrase in banned:
        if _has_words(phrase, answer) and (len(phrase.text.split()) == 1 or is_stated(phrase, answer)):
            about, message = frozenset({ADDED_MARK + phrase.text}), f"says {quoted(phrase.text)}, which it must not"
            yield Difference(Sign.FORBIDDEN, about, message, after=phrase.text, proof=Proof.ONCE)


def is_stated(phrase: Statement, answer: Statement) -> bool:
    """Whether one sentence has the phrase's values and words, and does not turn them round."""
    phrase = _in_language_of(answer, phrase)
    if not (sentences := _sentences_with(phrase, answer)):
        return _has_words(phrase, answer)
    return any(
        all(any(_agrees(answer, term, given) for given in _matches(term, sentence)) for term in _wanted(phrase))
        for sentence in sentences
    )


def _in_language_of(answer: Statement, phrase: Statement) -> Statement:
    """A phrase is too short to show its own language."""
    if answer.reading.language == phrase.reading.language:
        return phrase
    return Statement(Reading(phrase.text, answer.reading.language, phrase.values, phrase.reading.layout))


def _wanted(phrase: Statement) -> list[Term]:
    return [term for term in phrase.terms if not term.is_implied]


def _sentences_with(phrase: Statement, answer: Statement) -> list[ParsedSentence]:
    wanted = _wanted(phrase)
    if not (answer.understood and wanted):
        return []
    # "As an AI" has the one term "AI", and no "AI" will do but that one.
    is_mostly_filler = (
        len(wanted) == 1 and not (wanted[0].value or phrase.denials) and len(phrase.sentences[0].words) > 2
    )
    if is_mostly_filler and not _has_words(phrase, answer):
        return []
    values = [term.value for term in wanted if term.value]
    likely = answer.sentences_with(lambda given: all(any(_same_value(one, each) for each in given) for one in values))
    return [each for each in likely if all(_matches(term, each) for term in wanted)]


def _matches(wanted: Term, sentence: ParsedSentence) -> list[Term]:
    if value := wanted.value:
        found = [term for term in sentence.terms if term.value and _same_value(value, term.value)]
        # "2 bedrooms" is not said by "3 bedrooms and 2 baths".
        unit = wanted.sentence.stems[wanted.after]
        counted = [term for term in sentence.terms if term.value and sentence.stems[term.after] == unit]
        return [term for term in found if term in counted] if counted and unit.isalpha() else found
    own = _own_words(wanted)
    return [term for term in sentence.terms if not (term.value or term.is_implied) and own <= _own_words(term)]


def _own_words(term: Term) -> set[str]:
    """With the concept, unless it is a synonym's: "uncovered" holds "cover", but "father" does not hold "mother"."""
    stems = set(term.sentence.stems[term.first : term.after]) - {"-"}
    has_its_concept = any(stem.endswith(term.concept) or stem.startswith(term.concept) for stem in stems)
    return {term.concept} if has_its_concept and term.is_opposite else stems


def _same_value(wanted: Value, given: Value) -> bool:
    if wanted.kind is given.kind is Kind.DURATION and wanted.figure == given.figure:
        # Elsewhere "5 nights" may be put as "5 days". Whoever requires one of them means that one.
        return same_fact(wanted, given) and _unit(wanted)[:1] == _unit(given)[:1]
    return same_fact(wanted, given) or (wanted.kind is Kind.NUMBER and wanted.normal == given.figure)


def _unit(duration: Value) -> str:
    return re.split(r"[\s\d-]+", fold(duration.text))[-1]


def _agrees(answer: Statement, wanted: Term, given: Term) -> bool:
    if {wanted.bound, given.bound} in OPPOSITE_BOUNDS:
        return False
    if agreement := wanted.polarity * _polarity(answer, given):
        return agreement > 0
    # In doubt, what must be denied needs a denial, or the very word: "free".
    return wanted.polarity is not Polarity.DENIED or given.clause.is_negative or given.is_opposite


def _polarity(answer: Statement, term: Term) -> Polarity:
    """A value falls with a verb that is denied of it: "do not call 555-0142", "555-0142 has been disconnected"."""
    if not term.value:
        return term.polarity
    terms, lexicon = term.clause.terms, answer.lexicon
    before = [each for each in terms if 0 <= term.first - each.after < _OBJECT_REACH and each.concept != lexicon.price]
    after = [each for each in terms if each.first >= term.after and each.concept in lexicon.in_service]
    is_denied = (term.clause.is_negative and before and before[-1].polarity < 0) or (after and after[0].polarity < 0)
    return Polarity.DENIED if is_denied else term.polarity


def _rival(phrase: Statement, required: Sequence[Statement], answer: Statement, knowledge: Knowledge) -> Value | None:
    """The value given in place of the one required, where there is no doubt which it is."""
    kinds = {value.kind for value in phrase.values if value not in answer.known}
    others = [value for value in answer.values if value.kind in kinds and value not in knowledge.values]
    others = [value for value in others if not any(value in each.known for each in required)]
    return others[0] if len(others) == 1 else None


def _has_words(phrase: Statement, answer: Statement) -> bool:
    """Word for word, whatever their endings, and with values in any spelling."""
    if not all(_has_value(wanted, answer) for wanted in phrase.values):
        return False
    rest = phrase.text
    for value in phrase.values:
        rest = rest.replace(value.text, "\n")
    if not answer.understood or not (words(rest) or phrase.values):
        # Not every script has spaces between its words.
        return all(piece.strip() in fold(answer.text) for piece in fold(rest).splitlines())
    given = f" {_stems(answer.text, answer)} "
    return all(f" {_stems(piece, answer)} " in given for piece in rest.splitlines() if words(piece))


def _has_value(wanted: Value, answer: Statement) -> bool:
    """The same letters may read as another kind of value in a sentence than alone: "2024" is part of a date."""
    if any(_same_value(wanted, given) for given in answer.values):
        return True
    alone = re.compile(rf"(?<![\w.,:-]){re.escape(wanted.text)}(?![.,:-]?\w)", re.IGNORECASE)
    is_part_of_another = any(given.kind is wanted.kind and alone.search(given.text) for given in answer.values)
    return bool(alone.search(answer.text)) and not is_part_of_another


def _stems(text: str, answer: Statement) -> str:
    return " ".join(map(answer.lexicon.stem, words(text)))
