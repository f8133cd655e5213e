"""Finding, among the calls of several runs or the items of several lists, those that correspond."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

# Each plain value in a piece of JSON, with the names that lead to it.
Leaves = frozenset[tuple[str, str]]

# Pairing weighs every item against every other. Beyond this many, they are taken in their order.
_MOST_WEIGHED = 200


def leaves(node: object) -> Leaves:
    return frozenset((path, str(value).casefold().removesuffix(".0")) for path, value in plain_values(node))


def plain_values(node: object, path: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(node, dict):
        for name, value in node.items():
            yield from plain_values(value, f"{path}.{name}".lstrip("."))
    elif isinstance(node, list):
        for item in node:
            yield from plain_values(item, f"{path}[]")
    else:
        yield path, node


def paired(groups: Sequence[Sequence[Leaves]], items: Sequence[Leaves]) -> dict[int, int]:
    """For the place of each item, the place of the group that it is most like. No group gets two."""
    if max(len(groups), len(items)) > _MOST_WEIGHED:
        return {place: place for place in range(min(len(groups), len(items)))}
    likeness = {
        (item, group): sum(len(own & other) / (len(own | other) or 1) for other in members) / len(members)
        for item, own in enumerate(items)
        for group, members in enumerate(groups)
    }
    pairs: dict[int, int] = {}
    taken = set()
    for item, group in sorted(likeness, key=lambda pair: -likeness[pair]):
        if item not in pairs and group not in taken:
            pairs[item] = group
            taken.add(group)
    return pairs


def grouped(lists: Sequence[Sequence[T]], content: Callable[[T], Leaves]) -> list[list[T]]:
    """The items that correspond, with at most one from each list in a group."""
    groups: list[list[T]] = []
    contents: list[list[Leaves]] = []
    for items in sorted(lists, key=len, reverse=True):
        own = [*map(content, items)]
        pairs = paired(contents, own)
        for place, item in enumerate(items):
            if place not in pairs:
                groups.append([])
                contents.append([])
            groups[pairs.get(place, -1)].append(item)
            contents[pairs.get(place, -1)].append(own[place])
    return groups
