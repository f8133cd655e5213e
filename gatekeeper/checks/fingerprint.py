"""What stays of a finding however the agent words its fault, so that `accept` knows it again tomorrow."""

import re

from gatekeeper.checks.contract import Case
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.difference import Difference, Sign, quoted
from gatekeeper.report.model import Finding, finding_id


def fingerprint(case: Case, difference: Difference) -> str:
    """The message, with each fact in normal form: "thirty dollars" and "$30.00" are one fault."""
    subject, forms = case.once(Subject), {}
    for fact in filter(None, (difference.before, difference.after)):
        statement = subject.parse(fact)
        concepts = {term.concept for term in statement.terms if not (term.value or term.is_implied)}
        if difference.sign is Sign.FLIPPED:
            # There are many ways to say the opposite, and the approved side names what it is the opposite of.
            held = concepts & subject.expected().core_concepts or concepts
            concepts = held if fact == difference.before else set()
        normal = " ".join([*(value.normal for value in statement.values), *sorted(concepts)])
        forms[fact] = forms[quoted(fact)] = normal if normal or difference.sign is Sign.FLIPPED else fact
    if not forms:
        return difference.message
    any_form = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    return re.sub(any_form, lambda found: forms[found[0]], difference.message)


def id_under(check: str, case: Case, difference: Difference) -> str:
    """The id that the difference has as a finding of this check."""
    return finding_id(check, Finding(case.question.id, fingerprint(case, difference)))


def is_accepted(case: Case, difference: Difference) -> bool:
    return any(
        acceptance.finding == id_under(acceptance.check, case, difference)
        for acceptance in case.suite.inputs.accepted
        if acceptance.question == case.question.id
    )
