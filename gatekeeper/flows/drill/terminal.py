"""A drill's result, for the terminal."""

from collections import Counter
from collections.abc import Iterator

from gatekeeper.core.text import Line, counted, one_line
from gatekeeper.flows.drill.bench import Drill, PlantedRun

MOST_LISTED = 10


def drill_lines(drill: Drill, *, verbose: bool) -> Iterator[Line]:
    missed = [attempt for attempt in drill.attempts if not attempt.caught_by]
    total = counted(len(drill.attempts), "planted fault")
    yield Line(f"The checks caught {len(drill.attempts) - len(missed):,} of {total}.", "unsure" if missed else "good")
    caught = Counter(attempt.kind for attempt in drill.attempts if attempt.caught_by)
    for kind, planted in Counter(attempt.kind for attempt in drill.attempts).items():
        yield Line(f"  {kind:16} {caught[kind]:,} of {planted:,}")
    if verbose:
        yield from _section(
            "Caught", [_line(each, ", ".join(each.caught_by)) for each in drill.attempts if each.caught_by]
        )
    limit = None if verbose else MOST_LISTED
    yield from _section("Missed", [_line(each, f"to catch it, {each.remedy}") for each in missed], limit)
    unasked = [f"{each.fact} in {each.source}: {each.sentence}" for each in drill.unasked]
    yield from _section("No question draws these out, so add one for each that matters", unasked, limit)
    yield from _section("Left out, as they have no recorded answers that pass", drill.left_out, limit)


def _line(attempt: PlantedRun, outcome: str) -> str:
    return f"{attempt.question}: {attempt.change}; {outcome}"


def _section(title: str, entries: list[str], limit: int | None = None) -> Iterator[Line]:
    if entries:
        yield Line()
        yield Line(f"{title}:", "heading")
        yield from (Line(f"  {one_line(entry, 300)}") for entry in entries[:limit])
        if limit and len(entries) > limit:
            yield Line(f"  and {len(entries) - limit:,} more, which --verbose lists", "faint")
