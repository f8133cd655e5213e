"""From logs to a file of questions. Nothing is sent anywhere, and the same logs always give the same file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE, digest, hex_of, read_limited, write_atomically
from gatekeeper.core.text import counted, is_unicode, listed
from gatekeeper.flows.logs.conversations import LONGEST_TURN, Turns, questions_in
from gatekeeper.flows.logs.entries import LogEntry, log_entry
from gatekeeper.flows.logs.files import LogFile
from gatekeeper.flows.logs.grouping import QuestionGroup, grouped
from gatekeeper.flows.logs.personal_details import Anonymizer
from gatekeeper.flows.logs.records import messages_in
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.fields import Pattern, Region, Section
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.yaml_reader import read_yaml
from gatekeeper.project.settings.yaml_writer import yaml_lines

_HEADING = """\
# The questions that users ask most, from `gatekeeper import`. Read them for personal details before you commit this.
# Put a test value in the place of each [masked …] that the agent needs, and add `must_say` where you know the answer.
"""
_SEAL = "# While this file is unedited, `import` may replace it: "
_LOG_SUFFIXES = {".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx"}


class ImportedQuestions(NamedTuple):
    # With their personal details masked.
    groups: list[QuestionGroup]
    total: int
    has_suite: bool
    notes: list[str]

    def share(self, groups: Sequence[QuestionGroup]) -> float:
        return sum(group.times_asked for group in groups) / self.total


class _Privacy(Section, frozen=True):
    """The settings that must apply even while the rest cannot be loaded, as when they name the file to be written."""

    mask: tuple[Pattern, ...] = ()
    region: Region = "US"


def import_logs(logs: Sequence[Path], out: Path, top: int, config: Path) -> ImportedQuestions:
    """`config` need not exist. If it does, its `mask` applies, and its questions are the suite to compare with."""
    _require_replaceable(out)
    notes: list[str] = []
    anonymizer = _anonymizer(config)
    suite = _suite(config, notes)
    asked = _usable(questions_in(entry for path in _files(logs) for entry in _entries(path, notes)), notes)
    if not asked:
        raise UsageError(
            f"There are no questions in {listed(list(map(str, logs)))}.",
            "\n".join([*notes, "A log needs `messages`, a column such as `question`, or traces that record prompts."]),
        )

    def masked(turns: Turns) -> Turns:
        return tuple(map(anonymizer.masked, turns))

    groups = grouped(asked, top, suite, is_private=lambda turns: masked(turns) != turns)
    groups = [group._replace(typical=masked(group.typical)) for group in groups]
    imported = ImportedQuestions(groups, asked.total(), bool(suite), notes)
    body = _HEADING + "".join(f"{line}\n" for line in _lines(imported))
    write_atomically(out, _sealed(body).encode())
    return imported


def _files(logs: Sequence[Path]) -> list[Path]:
    """A folder stands for the logs in it. A file that is named twice counts once."""
    paths = (
        path
        for log in logs
        for path in (sorted(log.rglob("[!.~]*")) if log.is_dir() else [log])
        if path is log or (path.is_file() and _LOG_SUFFIXES.intersection(path.suffixes))
    )
    return list({path.resolve(): path for path in paths}.values())


def _entries(path: Path, notes: list[str]) -> Iterator[LogEntry]:
    file, found, silent = LogFile(path), False, 0
    for record in file.records():
        for messages, origin in messages_in(record):
            if entry := log_entry(messages, origin):
                found = True
                yield entry
            elif messages and not origin.trace:
                silent += 1
    notes += file.notes
    if not found:
        notes.append(f"Found no user's message in {path}.")
    elif silent:
        notes.append(f"Left out {counted(silent, 'chat')} of {path} in which the user wrote nothing.")


def _usable(asked: Counter[Turns], notes: list[str]) -> Counter[Turns]:
    unusable = [turns for turns in asked if not all(len(turn) <= LONGEST_TURN and is_unicode(turn) for turn in turns)]
    if count := sum(map(asked.pop, unusable)):
        notes.append(f"Left out {counted(count, 'question')} with over {LONGEST_TURN:,} characters, or invalid ones.")
    return asked


def _anonymizer(config: Path) -> Anonymizer:
    if not config.exists():
        return Anonymizer((), "US")
    document = read_yaml(config)
    wanted = {name: node for name, node in document.entries.items() if name in _Privacy.__struct_fields__}
    privacy = convert(document.holding(wanted), _Privacy)
    return Anonymizer(privacy.mask, privacy.region)


def _suite(config: Path, notes: list[str]) -> list[Turns]:
    try:
        return [question.turns for question in load_settings(config).questions] if config.exists() else []
    except UsageError as problem:
        notes.append(f"The present suite was not compared. {problem.cause}")
        return []


def _lines(imported: ImportedQuestions) -> Iterator[str]:
    for group in imported.groups:
        in_suite = " The suite already has a question like it." if group.is_in_suite else ""
        yield f"\n# Asked {counted(group.times_asked, 'time')} ({imported.share([group]):.1%}).{in_suite}"
        first, *others = yaml_lines({"ask": group.typical if len(group.typical) > 1 else group.typical[0]}, "  ")
        yield from (f"- {first.lstrip()}", *others)


def _sealed(body: str) -> str:
    return f"{_SEAL}{hex_of(digest(body.encode()))[:12]}\n{body}"


def _require_replaceable(out: Path) -> None:
    if out.suffix.lower() not in (".yml", ".yaml"):
        raise UsageError(f"The questions are written as YAML, so {out} must end in .yml.")
    text = read_limited(out, 20 * MEGABYTE).decode(errors="replace").replace("\r\n", "\n") if out.exists() else ""
    if text and text != _sealed(text.partition("\n")[2]):
        raise UsageError(f"{out} already exists, and holds work that would be lost.", "Give another name with --out.")
