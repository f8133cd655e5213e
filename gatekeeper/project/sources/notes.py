"""Telling the user which files vouch for nothing. A fact that is only in one of them counts as made up."""

from collections.abc import Iterator, Mapping, Sequence

from gatekeeper.core.text import listed

_MOST_NAMED = 20


def left_out_notes(left_out: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for reason, names in left_out.items():
        yield f"Left out of the sources ({reason}): {listed(names, _MOST_NAMED)}."
