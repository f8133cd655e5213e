"""The question list, wherever it is kept, with conversations unfolded and every id filled in."""

import base64
import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.model import Turn
from gatekeeper.project.settings.nodes import Node, Place
from gatekeeper.project.settings.question_files import files_named, names_files, questions_in

MOST_QUESTIONS = 100_000
_SLUG_LENGTH = 32
_ADD_ONE = "Add one, such as `- ask: What are your opening hours?`"


def question_nodes(listed: Node, folder: Path) -> list[Node]:
    """What `questions:` holds or names, each in the long form."""
    questions = [_long_form(item) for item in islice(_gathered(listed, folder), MOST_QUESTIONS + 1)]
    if not questions:
        raise listed.error("there are no questions.", _ADD_ONE)
    if len(questions) > MOST_QUESTIONS:
        raise listed.error(f"there are more questions than the limit of {MOST_QUESTIONS:,}.", "Split them by agent.")
    _fill_in_ids(questions)
    return questions


def id_for(turns: Sequence[str]) -> str:
    """Made from this question alone, so adding, removing or moving another never renames it."""
    text = unicodedata.normalize("NFKD", "\n".join(" ".join(turn.split()) for turn in turns))
    mark = base64.b32encode(hashlib.sha256(text.encode()).digest()[:5]).decode().lower()
    return f"{slug(turns[-1]) or 'question'}-{mark}"


def slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:200].lower()).encode("ascii", "ignore").decode().replace("'", "")
    # An id is published, and a long number may be a card's or an account's.
    words = "-".join(word for word in re.findall(r"[a-z\d]+", letters) if not re.search(r"\d{4}", word))
    return words if len(words) <= _SLUG_LENGTH else words[: _SLUG_LENGTH + 1].rsplit("-", 1)[0]


def _gathered(listed: Node, folder: Path) -> Iterator[Node]:
    """A file that is named twice, as by its name and by a glob, is read once."""
    read: set[Path] = set()
    for item in listed.items if listed.value and not listed.is_null else ():
        if not (isinstance(listed.value, str) or names_files(item, folder)):
            yield item
            continue
        for path in files_named(str(item.value), folder, item.place):
            if path.resolve() not in read:
                read.add(path.resolve())
                questions = iter(questions_in(path))
                if (first := next(questions, None)) is None:
                    raise Place(path, 1).error("there are no questions.", _ADD_ONE)
                yield from chain([first], questions)


def _long_form(question: Node) -> Node:
    entries = dict(question.value) if isinstance(question.value, dict) else {"ask": question}
    if (ask := entries.get("ask")) and isinstance(ask.value, list) and ask.value:
        *earlier, entries["ask"] = ask.value
        entries["after"] = ask.holding([*_given(entries.get("after")), *earlier])
        for turn in (each for each in ask.value if isinstance(each.value, dict)):
            convert(turn, Turn, "questions.ask")  # so that a mistake is named as the user wrote it
        if entries["ask"].entries:
            entries |= _last_turn(entries["ask"], entries)
    return question.holding(entries)


def _last_turn(turn: Node, question: dict[str, Node]) -> dict[str, Node]:
    """Its expectations are the question's own. Lists that are written in both places add up."""
    merged = {}
    for key, own in turn.entries.items():
        if not (shared := _given(question.get(key))):
            merged["ask" if key == "say" else key] = own
        elif key.startswith("must_") or key == "varies":
            merged[key] = own.holding([*shared, *_given(own)])
        else:
            raise own.error(f"`{key}` is set both for the question and for its last turn.", "Keep one of them.")
    return merged


def _fill_in_ids(questions: list[Node]) -> None:
    seen: dict[str, Node] = {}
    repeats: Counter[str] = Counter()
    for question in questions:
        entries = question.entries
        if not _given(entries.get("id")):
            turns = [*_given(entries.get("after")), *_given(entries.get("ask"))]
            said = (turn.entries.get("say", turn).value for turn in turns)
            made = id_for([text for text in said if isinstance(text, str)] or [""])
            repeats[made] += 1
            entries["id"] = question.holding(made if repeats[made] == 1 else f"{made}-{repeats[made]}")
        node = entries["id"]
        if isinstance(node.value, str):
            if (name := node.value.strip()) in seen:
                other = f"on line {seen[name].line}" if seen[name].file == node.file else f"in {seen[name].place}"
                raise node.error(f"the id `{name}` is repeated; it is also {other}.", "Give each question its own.")
            seen[name] = node


def _given(node: Node | None) -> list[Node]:
    return [] if node is None or node.is_null else node.items
