"""Write a source in the format that its name ends in. Arguments: the file, and its number of paragraphs or rows."""

import sys
from pathlib import Path
from random import Random

from benchmarks.speed.shop import item
from tests.support.documents import pdf, word, workbook


def price_list(count: int) -> list[list[str]]:
    """Five values to a row, and hardly a word."""
    pick = Random(0).randrange
    rows = (
        [
            f"P{number:06}",
            f"${pick(100, 99_999) / 100}",
            f"{pick(1, 900) / 10} kg",
            f"{pick(5000)}",
            f"2026-05-{pick(10, 29)}",
        ]
        for number in range(count)
    )
    return [["part", "price", "weight", "stock", "updated"], *rows]


def content(suffix: str, count: int) -> bytes:
    if suffix == ".csv":
        return "\n".join(map(",".join, price_list(count))).encode()
    if suffix == ".xlsx":
        return bytes(workbook(prices=price_list(count)))
    paragraphs = [item(number).entry for number in range(count)]
    if suffix == ".md":
        return "\n\n".join(paragraphs).encode()
    return bytes({".pdf": pdf, ".docx": word}[suffix](*paragraphs))


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.write_bytes(content(file.suffix, int(sys.argv[2])))
