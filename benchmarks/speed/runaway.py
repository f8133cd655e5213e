"""Answers of a model that fails to stop, in several shapes."""

from collections.abc import Callable
from functools import cache
from itertools import count

# As JSON, just under the default `max_reply_bytes`.
SIZE = 999_000

# Each gives the piece at one place in the answer.
SHAPES: dict[str, Callable[[int], str]] = {
    "figures": lambda n: f"Item {n} costs ${n % 997}.{n % 100:02} and takes {n % 89} days. ",
    "digits": lambda n: f"{n} ",
    "sentence": lambda n: f"and the drill is not free unless the part {'abcdefghij'[n % 10]} is kept, ",
    "loop": lambda _: "The drill costs $12 a day to hire. ",
    "table": lambda n: f"| T{n} | ${n % 997} | {n % 89} |\n" if n else "\n\n| Tool | Price | Days |\n|-|-|-|\n",
    "lists": lambda n: f"\n{'  ' * (n % 200)}- Step {n}:",
    "headings": lambda n: f"\n\n## Part {n}\n\nThe drill costs ${n % 997}.",
}


@cache
def runaway(shape: str) -> str:
    pieces, size = [], 0
    for piece in map(SHAPES[shape], count()):
        if (size := size + len(piece) + piece.count("\n")) > SIZE:
            break
        pieces.append(piece)
    return "".join(pieces)
