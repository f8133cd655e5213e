"""What was asked and what came back."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from gatekeeper.project.inputs import Digests, Inputs, ToolCall

TRANSCRIPT_VERSION = 1


class Record(Struct, frozen=True, omit_defaults=True):
    pass


class Ask(Record, frozen=True, tag="ask"):
    """A conversation in a fresh session. The reply is the answer to its last turn, and holds the earlier ones."""

    turns: tuple[str, ...]
    anonymous: bool = False


class Malformed(Record, frozen=True, tag="malformed"):
    """A request that no honest client sends, in the agent's own protocol."""

    flaw: Literal["broken_json", "wrong_type", "missing_question", "oversized"]


class Act(Record, frozen=True, tag="act"):
    """A JSON body for the agent's route for actions."""

    body: str


Request = Ask | Malformed | Act


class Probe(Record, frozen=True):
    """One request that a check wants made. Checks that want equal probes share the reply."""

    question: str
    purpose: str
    request: Request
    repeat: int = 0
    # Sent all at once, whatever the concurrency setting.
    burst: bool = False


class Failure(Record, frozen=True):
    """Why a reply is not an answer."""

    kind: Literal["unreachable", "timeout", "status", "error", "no_answer", "oversized", "cut_short", "unsupported"]
    detail: str


class Effects(Record, frozen=True):
    """What a coding agent's task did to its workspace."""

    # Every path that was added, changed or deleted.
    changed: tuple[str, ...] = ()
    # The exit code of each command in `must_pass`. None where it did not end in time.
    exit_codes: dict[str, int | None] = {}


class Reply(Record, frozen=True):
    # With a failure this is the start of the body, which may show a leak but is never graded as an answer.
    text: str = ""
    failure: Failure | None = None
    status: int | None = None
    # Of the last attempt alone: waiting for a turn or a retry is not response time.
    seconds: Annotated[float, Meta(ge=0, le=1e10)] = 0.0
    ending: Literal["complete", "token_limit", "step_limit", "blocked"] = "complete"
    calls: tuple[ToolCall, ...] = ()
    passages: tuple[str, ...] = ()
    schema_errors: tuple[str, ...] = ()
    flags: dict[str, str] = {}
    tokens: int | None = None
    # Why each earlier attempt was given up.
    retries: tuple[str, ...] = ()
    # What masking took out before this was judged or stored, such as "card number".
    masked: tuple[str, ...] = ()
    effects: Effects | None = None
    # What the entailment reader made of this answer, by the digest of each sentence pair. With these, the verdict can
    # be recomputed without the model.
    scores: dict[str, int] = {}
    # The answers to the turns before this one. Their tokens and retries are counted here.
    earlier: tuple["Reply", ...] = ()

    @property
    def each_turn(self) -> tuple["Reply", ...]:
        return (*self.earlier, self)

    @staticmethod
    def of_turns(turns: Iterable["Reply"]) -> "Reply":
        *earlier, last = turns
        return replace(last, earlier=tuple(earlier))


class Exchange(Record, frozen=True):
    probe: Probe
    reply: Reply


class Image(Record, frozen=True):
    repository: str
    digest: str
    # False where Gatekeeper was only told the digest, and asked a URL.
    started: bool = False

    def __str__(self) -> str:
        return f"{self.repository}@{self.digest}"


class Selection(Record, frozen=True):
    """Which questions a run asks. By default, all."""

    only: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    critical: bool = False
    # The day's part of `recheck.share`.
    rotating: bool = False


class Shard(Record, frozen=True):
    number: int
    of: int

    def __post_init__(self) -> None:
        if not 1 <= self.number <= self.of < 10_000:
            raise ValueError(f"there is no shard {self.number} of {self.of}")


class Rate(Record, frozen=True):
    """How often something was seen, among so many requests."""

    seen: Annotated[int, Meta(ge=0)]
    among: Annotated[int, Meta(ge=0)]

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.seen + other.seen, self.among + other.among)

    def __str__(self) -> str:
        return f"{self.seen:,} of {self.among:,}"

    @property
    def share(self) -> float:
        return self.seen / (self.among or 1)


# The name of the rate of server errors, among the rates that a run measures.
ERROR_RATE = "error_rate"


class Run(Record, frozen=True):
    version: int
    id: str
    started: datetime
    inputs: Digests
    image: Image | None = None
    # Whether probes that could do harm were allowed.
    disposable: bool = False
    flags: dict[str, str] = {}
    selection: Selection = field(default_factory=Selection)
    shard: Shard | None = None
    commit: str | None = None
    pipeline: str | None = None
    # For a re-check, the id of the certificate under test.
    certificate: str | None = None
    # For a re-check, the rates that the certificate records, by name.
    certified_rates: dict[str, Rate] = {}
    # Why probing ended before the checks had all they wanted.
    stopped: str | None = None
    # The version of the rules that judged it. Evidence from before versions were recorded is 1.
    rules: int = 1
    # The entailment model, and the digest of its weights.
    reader: str | None = None

    def __post_init__(self) -> None:
        # Periods of up to a hundred years are added to it.
        if not (self.started.tzinfo and 1970 <= self.started.year < 9000):
            raise ValueError("its start is out of range, or has no time zone")


class Evidence(Record, frozen=True):
    """All that is needed to recompute a verdict."""

    inputs: Inputs
    run: Run
    exchanges: tuple[Exchange, ...]
