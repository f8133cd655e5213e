"""A project for the shop's assistant: its settings and its source."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.shop import ASIDES, Item, item


class Suite(NamedTuple):
    questions: int
    # In the source. By default, one for each question.
    entries: int = 0
    concurrency: int = 8
    # These three are passed on to the agent.
    wordings: int = 0
    asides: int = 0
    delay: float = 0

    def address(self, url: str) -> str:
        return f"{url}?wordings={self.wordings}&asides={self.asides}&delay={self.delay}"

    def write(self, folder: Path, url: str) -> None:
        items = [item(number) for number in range(self.entries or self.questions)]
        (folder / "shop.md").write_text("\n\n".join([*(each.entry for each in items), ASIDES[0]]))
        (folder / "gatekeeper.yml").write_text(
            f"agent: {{name: shop, url: '{self.address(url)}'}}\n"
            f"sources: [shop.md]\nconcurrency: {self.concurrency}\nquestions:\n"
            + "".join(map(self._question, items[: self.questions]))
        )

    def _question(self, asked: Item) -> str:
        must_say = f"    must_say: [${asked.price}, {asked.days} days, {asked.phone}]\n" if self.wordings else ""
        return f"  - ask: {asked.question}\n{must_say}"
