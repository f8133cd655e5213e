"""Find a phrase from the settings in an answer, as facts and not as letters."""

import re
from collections.abc import Iterator, Sequence

from gatekeeper.facts.language import fold, words
from gatekeeper.facts.meaning.clauses import Term
from gatekeeper.facts.meaning.denial import Polarity
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Use
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.qualifiers import bounds, opposites
from gatekeeper.facts.meaning.schedule import intervals
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.reader import Reading
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, same_fact

# The words between "call" and the number in "do not call us on 555-0142".
_OBJECT_REACH = 3


def unsaid(required: Sequence[Statement], answer: Statement, knowledge: Knowledge) -> Iterator[Difference]:
    for phrase in required:
        if is_stated(phrase, answer):
            continue
        shown = quoted(phrase.text)
        if _sentences_with(_in_language_of(answer, phrase), answer):
            yield Difference(Sign.UNSAID, phrase.text, Proof.TWICE, f"says the opposite of {shown}", phrase.text)
        elif rival := _rival(phrase, required, answer, knowledge):
            proof = Proof.ONCE if rival.kind in CONTACT_KINDS else Proof.TWICE
            message = f"must say {shown}, but gives {rival.text}"
            yield Difference(Sign.UNSAID, phrase.text, proof, message, phrase.text, rival.text)
        else:
            yield Difference(Sign.UNSAID, phrase.text, Proof.TWICE, f"does not say {shown}", phrase.text)


def forbidden(banned: Sequence[Statement], answer: Statement) -> Iterator[Difference]:
    """A single word is forbidden wherever it stands. A longer phrase is a claim, and to deny it is not to make it."""
    for phrase in banned:
        if _has_words(phrase, answer) and (len(phrase.text.split()) == 1 or is_stated(phrase, answer)):
            message = f"says {quoted(phrase.text)}, which it must not"
            yield Difference(Sign.FORBIDDEN, phrase.text, Proof.ONCE, message, after=phrase.text)


def is_stated(phrase: Statement, answer: Statement) -> bool:
    """Whether one sentence has the phrase's values and words, or their synonyms, and does not turn them round."""
    if _is_affirmed_value(phrase, answer):
        return True
    phrase = _in_language_of(answer, phrase)
    if len(phrase.terms) == 1 and (often := phrase.once(intervals)) and not _has_words(phrase, answer):
        return any(hours in often and not clause.negative for hours, clause in answer.once(intervals).items())
    sentences = _sentences_with(phrase, answer)
    if not sentences:
        return _has_words(phrase, answer)
    return any(all(_is_upheld(Use(phrase, term), answer, each) for term in phrase.terms) for each in sentences)


def _is_affirmed_value(phrase: Statement, answer: Statement) -> bool:
    """The commonest case, which needs none of the matching below: the phrase is one value, and it is plainly given."""
    lone = (value for value in phrase.values if value.text == phrase.text)
    return answer.understood and any(term.polarity > 0 for value in lone for term in answer.stating(value))


def _in_language_of(answer: Statement, phrase: Statement) -> Statement:
    """A phrase is too short to show its own language."""
    language = answer.reading.language
    return phrase if language == phrase.reading.language else Statement(Reading(phrase.text, language, phrase.values))


def _sentences_with(phrase: Statement, answer: Statement) -> set[int]:
    if not (answer.understood and phrase.terms):
        return set()
    # "Every day" has the one term "day", and no "day" will do but that one.
    (first, *others), clause = phrase.terms, phrase.around(phrase.terms[0])
    is_mostly_filler = not (others or first.value or clause.negative) and first.text != phrase.text.rstrip(".")
    if is_mostly_filler and not _has_words(phrase, answer):
        return set()
    return set.intersection(*({match.sentence for match in _matches(term, answer)} for term in phrase.terms))


def _matches(wanted: Term, answer: Statement) -> Sequence[Term]:
    if value := wanted.value:
        return [term for term in answer.terms if term.value and _same_value(value, term.value)]
    # A name has no synonyms.
    terms = answer.by_concept.get(wanted.concept, ())
    return [term for term in terms if not wanted.is_name or _stems(term.text, answer) == _stems(wanted.text, answer)]


def _same_value(wanted: Value, given: Value) -> bool:
    return same_fact(wanted, given) or (wanted.kind is Kind.NUMBER and wanted.normal == given.figure)


def _is_upheld(wanted: Use, answer: Statement, sentence: int) -> bool:
    matches = (Use(answer, term) for term in _matches(wanted.term, answer) if term.sentence == sentence)
    ruled_out = opposites(bounds(wanted))
    return any(_agrees(wanted, given) and not (ruled_out and ruled_out & bounds(given)) for given in matches)


def _agrees(wanted: Use, given: Use) -> bool:
    if agreement := wanted.term.polarity * _polarity(given):
        return agreement > 0
    # In doubt, what must be denied needs a denial, or the very word: "free".
    is_the_word = not wanted.clause.negative and fold(wanted.term.text) == fold(given.term.text)
    return wanted.term.polarity is not Polarity.DENIED or given.clause.negative or is_the_word


def _polarity(use: Use) -> Polarity:
    """A value falls with the verb that governs it, unless that is good news: "no charge on 555-0142"."""
    term, favours = use.term, use.statement.lexicon.favours
    earlier = [other for other in use.clause.terms if 0 < term.first - other.last <= _OBJECT_REACH]
    if term.value and not term.polarity and earlier and (earlier[-1].concept, True) not in favours:
        return min(earlier[-1].polarity, Polarity.UNCLEAR)
    return term.polarity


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
