"""Something affirmed that was denied, or the reverse."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gatekeeper.facts.meaning.clauses import Clause
from gatekeeper.facts.meaning.denial import Polarity
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became
from gatekeeper.facts.meaning.expectation import Expectation, Use, uses, uses_of_value
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import Kind

# Two clauses that share this many concepts besides the flipped one are the same claim.
_SAME_CLAUSE = 3


def flips(expected: Expectation, answer: Statement, sources: Sequence[Statement]) -> Iterator[Difference]:
    """`sources` may bear out the approved wordings, or a term that they seem to contradict."""
    denials = expected.once(_denials)
    for concept in sorted((denials.keys() | answer.denied) & answer.concepts):
        for given in uses([answer], concept):
            if given.term.polarity and (approved := _contradicted(expected, sources, given)):
                proof = Proof.OFTEN if _is_plain(expected, sources, given, approved) else Proof.HINT
                yield became(Sign.FLIP, "", proof, approved.clause.text, given.clause.text, approved.clause.concepts)
    yield from _denied_values(expected, answer)
    yield from _flipped_verdict(expected, answer)
    if about := _in_question(expected, answer, denials):
        yield Difference(Sign.FLIP, "", Proof.HINT, "", about=about)


def _denials(expected: Expectation) -> Counter[str]:
    return Counter(concept for wording in expected.wordings for concept in wording.denied)


def _contradicted(expected: Expectation, sources: Sequence[Statement], given: Use) -> Use | None:
    """The approved use that says the opposite, if it is a closer match than any that says the same."""
    concept, polarity = given.term.concept, given.term.polarity
    if not (opposed := _said(expected.wordings, concept, -polarity)):
        return None
    in_approved = _said(expected.wordings, concept, polarity)
    agreeing = in_approved + [use for use in _said(sources, concept, polarity) if _company(given, use)]
    is_sourced = not in_approved and _said(sources, concept, -polarity)
    if not (is_sourced or expected.is_usual(len({use.statement for use in opposed}))):
        return None
    closest = max(opposed, key=lambda use: _company(given, use))
    # The answer may say both: "it costs $60, but there is no fee in the last month".
    twins = (twin for twin in uses([given.statement], concept) if twin.term.polarity != polarity)
    rivals = (*(_company(given, use) for use in agreeing), *(_company(twin, closest) for twin in twins))
    return closest if all(_company(given, closest) > rival for rival in rivals) else None


def _said(statements: Iterable[Statement], concept: str, polarity: int) -> list[Use]:
    return [use for use in uses(statements, concept) if use.term.polarity == polarity]


def _company(one: Use, other: Use) -> int:
    """How many other concepts the clauses of two uses share."""
    return len(one.clause.concepts & other.clause.concepts) - 1


def _is_plain(expected: Expectation, sources: Sequence[Statement], given: Use, approved: Use) -> bool:
    """Whether two opposite uses are surely one claim. A word with an opposite needs less company to show it."""
    concept, lexicon = given.term.concept, given.statement.lexicon
    if given.clause.is_manners or _states_other_side(given, approved):
        return False
    if not _company(given, approved) and (_is_heading(given) or _gives_approved_value(expected, given.clause)):
        return False
    is_light = concept in lexicon.light_verbs
    if concept in lexicon.two_sided and not is_light and not _said(expected.wordings, concept, given.term.polarity):
        return True
    if concept not in lexicon.two_sided and _hangs_on_another_word(given, approved):
        return False
    is_usual = expected.is_usual(len(_said(expected.wordings, concept, approved.term.polarity)))
    is_the_point = is_usual and (
        concept in lexicon.two_sided | expected.core_concepts | expected.question.concepts
        or any(concept in sentence.denied for sentence in sources)
    )
    if not _company(given, approved) and (is_light or not is_the_point):
        return False
    if _company(given, approved) >= _SAME_CLAUSE:
        return True
    if given.term.polarity is Polarity.DENIED:
        return not _is_echoed(given.clause, concept, (*expected.wordings, *sources))
    return not _is_echoed(approved.clause, concept, [given.statement])


def _is_heading(use: Use) -> bool:
    """A lone word with no verb, such as "Flash", names a subject and affirms nothing."""
    lexicon, clause = use.statement.lexicon, use.clause
    is_lone = len(clause.concepts) == 1 and lexicon.subjects.isdisjoint(clause.words)
    return is_lone and not clause.negative and use.term.concept not in lexicon.two_sided


def _gives_approved_value(expected: Expectation, clause: Clause) -> bool:
    return any(term.value in expected.known for term in clause.terms if term.value)


def _states_other_side(given: Use, approved: Use) -> bool:
    """Whether "cancel early or pay $30" has become "no fee if you cancel early; after that, $30"."""
    answer = given.statement
    prices = [term.value for term in approved.clause.terms if term.value and term.value.kind is Kind.MONEY]
    has_condition = any(clause.supposes for clause in answer.clauses_in(given.term.sentence))
    elsewhere = (use.clause is not given.clause for price in prices for use in uses_of_value([answer], price))
    return given.term.polarity is Polarity.DENIED and has_condition and any(elsewhere)


def _hangs_on_another_word(given: Use, approved: Use) -> bool:
    """Nothing flips in "keep it out of the bag" for "no bag", or in "keep the box" for "do not bin the box"."""
    lexicon = given.statement.lexicon
    now, then = (
        lexicon.prepositions.intersection(use.clause.words[: use.term.first][-2:]) for use in (given, approved)
    )
    if now - then and given.term.polarity is Polarity.AFFIRMED:
        return True
    denial, assertion = sorted((given, approved), key=lambda use: use.term.polarity)
    verbs = (term for term in denial.clause.terms if term.polarity < 0 and term.first < denial.term.first)
    return any(term.concept not in assertion.clause.concepts | lexicon.light_verbs for term in verbs)


def _is_echoed(denial: Clause, concept: str, others: Sequence[Statement]) -> bool:
    """Whether the other side denies something about the same things, in words of its own."""
    things = denial.concepts - others[0].lexicon.light_verbs - {concept}
    return any(
        2 * len(things & clause.concepts) >= max(1, min(len(things), len(clause.concepts) + 1))
        and not any(term.concept == concept and term.polarity is Polarity.AFFIRMED for term in clause.terms)
        for statement in others
        for clause in statement.denials
    )


def _denied_values(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """The value is denied in "it is not $5", but only the fee in "there is no $5 fee"."""
    for value in expected.values if answer.denied else ():
        given = uses_of_value([answer], value)
        if given and all([term for term in use.clause.terms if term.polarity < 0] == [use.term] for use in given):
            approved = uses_of_value(expected.wordings, value)
            if all(use.term.polarity >= 0 for use in approved) and (old := next(iter(approved), None)):
                yield became(Sign.FLIP, "", Proof.OFTEN, old.clause.text, given[0].clause.text, old.clause.concepts)


def _flipped_verdict(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A "Yes" where no wording said yes and a third of them said no, or the reverse."""
    if not (answer.verdict and answer.opening) or any(each.verdict == answer.verdict for each in expected.wordings):
        return
    opposed = [each.opening for each in expected.wordings if each.verdict and each.opening]
    # "Passengers can't stay" is a no as well, once another wording has shown that the question takes one.
    denying = sum(each.verdict < 0 or bool(each.opening and each.opening.negative) for each in expected.wordings)
    is_usual_no = answer.verdict > 0 and expected.is_usual(denying)
    if opposed and (3 * len(opposed) >= len(expected.wordings) or is_usual_no):
        yield became(Sign.FLIP, "", Proof.OFTEN, opposed[0].text, answer.opening.text, expected.core_concepts)


def _in_question(expected: Expectation, answer: Statement, denials: Counter[str]) -> frozenset[str]:
    """What was usually denied and is not, what is newly denied, and core words with an opposite that are gone."""
    undenied = {concept for concept, count in denials.items() if expected.is_usual(count)} - answer.denied
    newly_denied = (answer.denied - denials.keys()) & expected.spread.keys()
    lacking = (expected.core_concepts & answer.lexicon.two_sided) - answer.concepts
    if bool(answer.denials) not in {bool(wording.denials) for wording in expected.wordings}:
        undenied.update(*(clause.concepts for said in (answer, *expected.wordings) for clause in said.denials))
    return newly_denied | undenied | lacking
