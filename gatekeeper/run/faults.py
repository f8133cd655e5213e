"""Which findings are one fault: several checks see the same wrong value, and one change may reach every answer."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.checks import before_after, consistency, known_facts, made_up_numbers, stays_helpful
from gatekeeper.checks.fragments import Content, content_of, is_within
from gatekeeper.facts.meaning.difference import Sign
from gatekeeper.facts.reader import Reader
from gatekeeper.report.model import CheckResult, Finding

# The checks that look at the same facts, from the one that says best what went wrong.
_OF_FACTS = tuple(each.CHECK.id for each in (stays_helpful, before_after, known_facts, made_up_numbers, consistency))
# A runaway sentence is not read to its end a second time.
_LONGEST_FRAGMENT = 1000


class _Seen(NamedTuple):
    check: str
    finding: Finding
    # Both are empty unless the check is about facts.
    before: Content
    after: Content


# The first stands for the rest.
_Group = list[_Seen]


def with_faults(results: Sequence[CheckResult], reader: Reader, lapsed: Collection[str]) -> tuple[CheckResult, ...]:
    """Gives each finding its `fault`. One whose id is in `lapsed` stands for its fault, to tell why it is back."""
    by_answer = defaultdict(list)
    for each in sorted((_seen(result.id, one, reader) for result in results for one in result.findings), key=_rank):
        by_answer[each.finding.question, each.finding.turn].append(each)
    faults: dict[str, str] = {}
    for group in _across_questions(group for seen in by_answer.values() for group in _within_a_question(seen)):
        ids = [each.finding.id for each in group]
        faults |= dict.fromkeys(ids, next((each for each in ids if each in lapsed), ids[0]))
    return tuple(
        replace(result, findings=tuple(replace(each, fault=faults[each.id]) for each in result.findings))
        for result in results
    )


def _seen(check: str, finding: Finding, reader: Reader) -> _Seen:
    before, after = (
        content_of(side[:_LONGEST_FRAGMENT], reader) if side and check in _OF_FACTS else Content()
        for side in (finding.before, finding.after)
    )
    return _Seen(check, finding, before, after)


def _rank(seen: _Seen) -> tuple[bool, bool, int]:
    """A refusal explains what is missing, and a change says more than either half of it."""
    is_whole = seen.check == stays_helpful.CHECK.id or bool(seen.before and seen.after)
    place = _OF_FACTS.index(seen.check) if seen.check in _OF_FACTS else len(_OF_FACTS)
    return seen.check == consistency.CHECK.id, not is_whole, place


def _within_a_question(seen: Iterable[_Seen]) -> list[_Group]:
    """Each is compared with the first of a group alone, so that no chain of likenesses joins two faults."""
    groups: list[_Group] = []
    for each in sorted(seen, key=lambda each: (_rank(each), -len(each.before | each.after))):
        if group := next((group for group in groups if _is_a_sign_of(each, group[0])), None):
            group.append(each)
        else:
            groups.append([each])
    return groups


def _is_a_sign_of(sign: _Seen, fault: _Seen) -> bool:
    if fault.check == stays_helpful.CHECK.id:
        # Nothing but an omission can follow from a refusal.
        return bool(sign.before and not sign.after) and sign.finding.answer == fault.finding.answer
    if sign.check == consistency.CHECK.id and is_within(sign.before, fault.after):
        # The faulty answer came first.
        return not (sign.after and fault.before) or _overlap(sign.after, fault.before)
    if not (sign.after and fault.after):
        return _overlap(sign.before, fault.before)
    if sign.check != fault.check and sign.after == fault.after:
        return True
    has_same_origin = not (sign.before and fault.before) or _overlap(sign.before, fault.before)
    return has_same_origin and is_within(sign.after, fault.after)


def _overlap(one: Content, other: Content) -> bool:
    return is_within(one, other) or is_within(other, one)


def _across_questions(groups: Iterable[_Group]) -> list[_Group]:
    joined: list[_Group] = []
    by_mark: dict[Hashable, _Group] = {}
    for group in sorted(groups, key=lambda group: _rank(group[0])):
        first, marks = group[0], list(_marks(group[0]))
        if whole := next((by_mark[mark] for mark in marks if mark in by_mark), None):
            whole += group
        else:
            joined.append(whole := group)
        # Another question may show only the new value, with no approved one beside it.
        for mark in (*marks, *([(Content(), first.after)] if first.after else [])):
            by_mark.setdefault(mark, whole)
    return joined


def _marks(seen: _Seen) -> Iterator[Hashable]:
    """Findings that share one of these tell of the same change."""
    finding = seen.finding
    if seen.before or seen.after:
        yield seen.before, seen.after
    # The gist of a flip does not say which way it went.
    if finding.kind != Sign.FLIPPED:
        yield seen.check, finding.gist or finding.message, finding.question is None
