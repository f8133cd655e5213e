"""Read the public labelled sets, split so that a third of each stays unseen while rules are written."""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any, Literal

Part = Literal["tuning", "held-out", "all"]
PARTS: tuple[Part, ...] = ("tuning", "held-out", "all")

# Rows that share this field are related, and must fall on the same side of the split.
RELATED_BY = {
    "xstest_refusals": "question",
    "sgd_rewordings": "approved",
    "e2e_rewordings": "question",
    "ragtruth_grounding": "source",
    "recognizers_values": "text",
    "sgd_values": "values",
}


def parser_for(description: str | None) -> argparse.ArgumentParser:
    """The arguments of every benchmark on these sets: their folder, and which part to read."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=PARTS, default="tuning")
    return parser


def rows(folder: Path, name: str, part: Part) -> list[dict[str, Any]]:
    every = [json.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]
    return [row for row in every if part in ("all", _part_of(row[RELATED_BY[name]]))]


def _part_of(related: object) -> Part:
    digest = hashlib.sha256(b"held-out" + json.dumps(related).encode()).digest()
    return "held-out" if int.from_bytes(digest) % 3 == 0 else "tuning"
