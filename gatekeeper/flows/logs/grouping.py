"""Choosing the few questions that stand for the most traffic.

1. Each wording is linked to those that are most like it.
2. Questions are picked one at a time, each time the one that brings the most traffic closer to a picked question
   (greedy facility location). One that merely rewords a picked question is passed over.
3. Every question of the log joins the group that it is most like, if it is like any.
"""

import heapq
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from gatekeeper.flows.logs.conversations import Turns
from gatekeeper.flows.logs.similarity import Vector, VectorIndex, Vectorizer, unit

# Comparing each wording with every other takes the square of their number.
MOST_COMPARED = 4000
MOST_COUNTED = 100_000

# Similarities, from 0 to 1.
_RELATED = 0.3
_REWORDING = 0.5
_NEIGHBOURS = (10, 200)
_TERMS_OF_A_GROUP = 40
# A question that can be asked as it stands is the better test, if it is nearly as typical.
_HANDICAP = 0.8

Links = list[tuple[int, float]]


class QuestionGroup(NamedTuple):
    typical: Turns
    times_asked: int
    # Whether one of the suite's questions would join it.
    is_in_suite: bool


def grouped(
    asked: Mapping[Turns, int], most: int, suite: Sequence[Turns], is_private: Callable[[Turns], bool]
) -> list[QuestionGroup]:
    """Most asked first. The order of the log plays no part."""
    wordings, weights = zip(*_sample(asked, MOST_COMPARED).items(), strict=True)
    vectorizer = Vectorizer(wordings)
    vectors = list(map(vectorizer.vector, wordings))
    links = _links(vectors, most)
    picked = _picked(links, vectors, weights, most, lambda each: len(wordings[each]) > 1 or is_private(wordings[each]))
    centres = VectorIndex(_centres(picked, links, vectors))
    own_groups = {wordings[each]: group for group, each in enumerate(picked)}

    def group_of(turns: Turns) -> int | None:
        similarities = centres.similarities(vectorizer.vector(turns)).items()
        group, similarity = max(similarities, key=itemgetter(1), default=(None, 0))
        return own_groups.get(turns, group if similarity >= _RELATED else None)

    counts: defaultdict[int | None, float] = defaultdict(float)
    for turns, weight in _sample(asked, MOST_COUNTED).items():
        counts[group_of(turns)] += weight
    in_suite = set(map(group_of, suite))
    groups = [QuestionGroup(turns, round(counts[group]), group in in_suite) for turns, group in own_groups.items()]
    return sorted(groups, key=lambda group: -group.times_asked)


def _sample(asked: Mapping[Turns, int], size: int) -> dict[Turns, float]:
    """The commonest wordings, and a fixed choice of the others whose weights make up for those left out."""
    shuffled = sorted(asked, key=lambda turns: (zlib.crc32(repr(turns).encode()), turns))
    common = {turns: asked[turns] for turns in heapq.nlargest(size // 4, shuffled, key=asked.__getitem__)}
    rest = [turns for turns in shuffled if turns not in common]
    kept = rest[: size - len(common)]
    scale = sum(map(asked.__getitem__, rest)) / (sum(map(asked.__getitem__, kept)) or 1)
    return common | {turns: asked[turns] * scale for turns in kept}


def _links(vectors: Sequence[Vector], groups: int) -> list[Links]:
    """Half as many for each as an even share, so that a question is judged by the core of its group."""
    fewest, most = _NEIGHBOURS
    count, index = min(max(len(vectors) // (2 * groups), fewest), most), VectorIndex(vectors)
    return [heapq.nlargest(count, index.similarities(vector).items(), key=itemgetter(1)) for vector in vectors]


def _picked(
    links: Sequence[Links],
    vectors: Sequence[Vector],
    weights: Sequence[float],
    most: int,
    is_awkward: Callable[[int], bool],
) -> list[int]:
    closeness = [0.0] * len(links)

    def gain(candidate: int) -> float:
        return sum(weights[other] * max(0, alike - closeness[other]) for other, alike in links[candidate])

    # Gains only ever fall, so a candidate that still leads once its own gain is updated is the best.
    queue = sorted((-gain(candidate), candidate) for candidate in range(len(links)))
    picked: list[int] = []
    while queue and len(picked) < most:
        _, candidate = heapq.heappop(queue)
        now = (-gain(candidate) * (_HANDICAP if is_awkward(candidate) else 1), candidate)
        if queue and now > queue[0]:
            heapq.heappush(queue, now)
        elif all(_cosine(vectors[candidate], vectors[other]) < _REWORDING for other in picked):
            picked.append(candidate)
            for other, alike in links[candidate]:
                closeness[other] = max(closeness[other], alike)
    return picked


def _cosine(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(term, 0) for term, weight in one.items())


def _centres(picked: Sequence[int], links: Sequence[Links], vectors: Sequence[Vector]) -> Iterator[Vector]:
    """A group is known by the words of all its close wordings, so it draws in those that its typical one would miss."""
    for each in picked:
        total: Counter[str] = Counter()
        for other, alike in links[each]:
            if alike >= _RELATED:
                total.update({term: weight * alike for term, weight in vectors[other].items()})
        yield unit(dict(total.most_common(_TERMS_OF_A_GROUP)))
