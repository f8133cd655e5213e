"""Finding, in a diff, the lines where an agent's new value stands in the approved one's place. Pure."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import same_fact
from gatekeeper.flows.fix.model import Edit, Fix
from gatekeeper.report.faults import by_question
from gatekeeper.report.model import Finding, Report

# How alike a line must be to an old one, once its value is put back, to count as the same place.
SAME_PLACE = 0.6
# Longer lines are generated data, in which nothing is plain.
LONGEST_LINE = 2000
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


class Hunk(NamedTuple):
    path: str
    removed: Sequence[str]
    # By line number.
    added: Mapping[int, str]


class Swap(NamedTuple):
    approved: str
    found: str


def hunks_between(path: str, old: str, new: str) -> Iterator[Hunk]:
    before, after = (re.split("\r?\n", text) for text in (old, new))
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "replace":
            removed = [line for line in before[start:end] if len(line) <= LONGEST_LINE]
            added = enumerate(after[new_start:new_end], new_start + 1)
            yield Hunk(path, removed, {number: line for number, line in added if len(line) <= LONGEST_LINE})


def plain_causes(report: Report, hunks: Sequence[Hunk], reader: Reader) -> list[Fix]:
    """One fix for each cause, however many questions and checks it failed."""
    fixes: list[Fix] = []
    for question, findings in by_question(report).items():
        for swap in _swaps([finding for _, finding in findings], reader):
            if not (edits := _edits(swap, hunks, reader)):
                continue
            if same := next((fix for fix in fixes if _by_place(fix.edits).keys() & _by_place(edits).keys()), None):
                fixes[fixes.index(same)] = _extended(same, swap, question, hunks, reader)
            else:
                fixes.append(Fix(*swap, edits, (question,)))
    return fixes


def _extended(fix: Fix, swap: Swap, question: str | None, hunks: Sequence[Hunk], reader: Reader) -> Fix:
    """Two values in one line, such as both ends of the opening hours, are one cause: apart, the fixes would clash."""
    edits = _by_place(fix.edits)
    fixed = {place: edit.fixed for place, edit in edits.items()}
    patched = [
        hunk._replace(added={number: fixed.get((hunk.path, number), line) for number, line in hunk.added.items()})
        for hunk in hunks
    ]
    for place, edit in _by_place(_edits(swap, patched, reader)).items():
        edits[place] = replace(edits.get(place, edit), fixed=edit.fixed)
    return replace(fix, edits=tuple(sorted(edits.values())), questions=tuple(dict.fromkeys((*fix.questions, question))))


def _by_place(edits: Sequence[Edit]) -> dict[tuple[str, int], Edit]:
    return {(edit.path, edit.line): edit for edit in edits}


def _swaps(findings: Sequence[Finding], reader: Reader) -> list[Swap]:
    """With no baseline, one check names what is missing, and only another check or the answer shows what came."""
    if whole := [Swap(each.before, each.after) for each in findings if each.before and each.after]:
        return list(dict.fromkeys(whole))
    missing = [each.before for each in findings if each.before]
    said = [value.text for each in findings for value in reader.read(each.answer).values]
    return list(dict.fromkeys(Swap(*pair) for pair in product(missing, said)))


def _edits(swap: Swap, hunks: Sequence[Hunk], reader: Reader) -> tuple[Edit, ...]:
    """Code may hold just the figure, as in `FEE = 12` for an answer's $12. That weaker sign comes second."""
    figures = [_FIGURE.findall(text) for text in swap]
    differing = [Swap(*pair) for pair in zip(*figures, strict=False) if pair[0] != pair[1]]
    for candidate in (swap, *(differing if len(differing) == 1 else ())):
        if edits := tuple(edit for hunk in hunks for edit in _edits_in(hunk, candidate, reader)):
            return edits
    return ()


def _edits_in(hunk: Hunk, swap: Swap, reader: Reader) -> Iterator[Edit]:
    olds = [(line, spelling) for line in hunk.removed for spelling in _spellings(swap.approved, line, reader)]
    for number, line in hunk.added.items() if olds else ():
        spellings = _spellings(swap.found, line, reader)
        tries = [(_put_back(line, found, old, approved), old) for found in spellings for old, approved in olds]
        fixed, old = max(tries, key=lambda pair: _likeness(*pair), default=(line, ""))
        # A line that stated the new value before the change is not what changed.
        best_as_it_is = max(_likeness(line, other) for other in hunk.removed) if fixed != line else 1
        if _likeness(fixed, old) > max(best_as_it_is, SAME_PLACE):
            yield Edit(hunk.path, number, line, fixed)


def _put_back(line: str, found: str, old: str, approved: str) -> str:
    """Only where that brings the line nearer to the old one, so whatever else its author changed stays."""
    for match in reversed(_occurrences(found, line)):
        candidate = line[: match.start()] + approved + line[match.end() :]
        if _likeness(candidate, old) > _likeness(line, old):
            line = candidate
    return line


def _spellings(fact: str, line: str, reader: Reader) -> list[str]:
    """The ways in which the line writes this fact."""
    wanted = reader.read(fact).values
    alike = [value.text for value in reader.read(line).values if len(wanted) == 1 and same_fact(value, wanted[0])]
    return list(dict.fromkeys(match[0] for text in (fact, *alike) for match in _occurrences(text, line)))


def _occurrences(text: str, line: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<!\w)(?<!\d[.,:-]){re.escape(text)}(?!\w|[.,:-]\d)", line, re.IGNORECASE))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
