"""A self-contained copy of what a verdict depends on. It is stored with the evidence."""

from datetime import date, datetime

from msgspec import UNSET, Struct, UnsetType

from gatekeeper.core.files import digest_of
from gatekeeper.project.settings.model import Question, Settings

INPUTS_VERSION = 1


class Source(Struct, frozen=True, omit_defaults=True):
    name: str
    text: str
    live: bool = False


class ToolCall(Struct, frozen=True, omit_defaults=True):
    tool: str
    arguments: object
    # What the tool gave back, where the reply shows it.
    result: object = None


class Step(Struct, frozen=True, omit_defaults=True):
    """A tool call at its place in a conversation."""

    tool: str
    arguments: object
    turn: int = 1


class ApprovedRun(Struct, frozen=True, omit_defaults=True):
    """The tool calls of a whole conversation, in order, and how many of the approved runs made just these."""

    count: int
    calls: tuple[Step, ...]
    # When they were made, which tells a timestamp or "tomorrow" among the arguments from a fixed date.
    at: datetime | None = None


class Approved(Struct, frozen=True, omit_defaults=True):
    """What a person approved as the answer to one question."""

    turns: tuple[str, ...]
    wordings: tuple[str, ...]
    # For the reviewer's eyes: the checks read the wordings again.
    facts: tuple[str, ...] = ()
    # By source, the sentences that backed those facts at the time; a later edit of the source shows against them.
    quotes: dict[str, tuple[str, ...]] = {}
    # The values in the wordings that only told the date or time of the approval.
    clock: tuple[str, ...] = ()
    # Only in an entry with no `runs`: the calls that every last turn made, with the arguments that they all shared.
    calls: tuple[ToolCall, ...] = ()
    # For a coding agent, the kinds of path that any approved run changed, such as `src/**/*.py`.
    touched: tuple[str, ...] = ()
    # What was approved for each turn before the last.
    earlier: tuple["Approved", ...] = ()
    runs: tuple[ApprovedRun, ...] = ()

    @property
    def all_wordings(self) -> tuple[str, ...]:
        """Of every turn."""
        return tuple(wording for turn in (*self.earlier, self) for wording in turn.wordings)

    @property
    def tools(self) -> list[str]:
        """Each that is known to have been called."""
        return sorted({call.tool for call in self.calls} | {step.tool for run in self.runs for step in run.calls})

    def has_every_turn_of(self, question: Question) -> bool:
        """Not where it was approved by a release that kept only the last, or a turn was since added or removed."""
        return len(self.earlier) == len(question.after)


class Acceptance(Struct, frozen=True):
    """A known finding that a person lives with until the end of `expires` (UTC)."""

    finding: str
    check: str
    question: str | None
    message: str
    reason: str
    owner: str
    expires: date


class Digests(Struct, frozen=True):
    settings: str
    sources: str
    baseline: str


class Inputs(Struct, frozen=True):
    version: int
    settings: Settings
    # The text of the system prompt, schema and packs that the settings name, by their path as written.
    files: dict[str, str] = {}
    sources: tuple[Source, ...] = ()
    baseline: dict[str, Approved] = {}
    accepted: tuple[Acceptance, ...] = ()
    # By reason, the files among the sources that were not read. No verdict depends on it, so no digest covers it.
    left_out: dict[str, tuple[str, ...]] | UnsetType = UNSET

    def approved(self, question: Question) -> Approved | None:
        """A question that was reworded under the same id is still held to the facts that were approved."""
        return self.baseline.get(question.id)

    def digests(self) -> Digests:
        return Digests(
            settings=digest_of([self.settings, self.files, self.accepted]),
            sources=digest_of(self.sources),
            baseline=digest_of(self.baseline),
        )
