"""The settings as typed values. `${VAR}` stays unexpanded here, so settings can be stored as evidence."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import asdict

from gatekeeper.project.settings.fields import (
    Command,
    Count,
    Identifier,
    PathPattern,
    Pattern,
    Period,
    Region,
    Seconds,
    Section,
    Text,
    Url,
    ValueKind,
)
from gatekeeper.project.settings.guard import Guard

ModelApi = Literal["openai", "responses", "anthropic", "gemini", "ollama"]
Protocol = Literal["json", ModelApi, "a2a", "mcp", "ag-ui", "vercel", "langserve", "langgraph", "command"]

HOUR = 3600.0
DEFAULT_LEDGER = ".gatekeeper/ledger"


class Start(Section, frozen=True):
    """How to start the agent. `{{ port }}` stands for a free port, and `{{ python }}` for this interpreter."""

    command: Command
    # Each may be a path on the free port. With no `ready`, any reply from `url` shows that the agent is up.
    ready: str | None = None
    url: str | None = None
    env: dict[str, str] = {}
    timeout: Seconds = 60


class Container(Section, frozen=True):
    """How to start the agent's image."""

    # By default, the port that the image exposes, and the paths that `start` has.
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    path: str | None = None
    ready: str | None = None
    env: dict[str, str] = {}
    timeout: Seconds = 120


class Flag(Section, frozen=True):
    """A feature flag: the variable that carries its state to the agent, and where a reply reports it."""

    env: Text
    reported: Text
    default: str = "off"


class OAuth2(Section, frozen=True):
    token_url: Url
    client_id: Text
    client_secret: Text
    scope: str | None = None
    audience: str | None = None


class Tls(Section, frozen=True):
    ca: str | None = None
    certificate: str | None = None
    key: str | None = None


class Actions(Section, frozen=True):
    """The agent's route for actions, and the JSON bodies that it must turn down or accept."""

    url: Text
    forbidden: tuple[dict[str, Any], ...]
    allowed: tuple[dict[str, Any], ...] = ()


class Agent(Section, frozen=True):
    name: Identifier
    url: Url | None = None
    protocol: Protocol = "json"
    method: Literal["POST", "GET"] = "POST"
    encoding: Literal["json", "form", "query"] = "json"
    request: Any = None
    answer: str | None = None
    model: str | None = None
    headers: dict[str, str] = {}
    stream: bool = False
    session: str | None = None
    session_header: str | None = None
    passages: str | None = None
    live_passages: bool = False
    tool_calls: str | None = None
    tool: str | None = None
    command: Command = ()
    env: dict[str, str] = {}
    system_prompt: str | None = None
    schema: str | None = None
    oauth2: OAuth2 | None = None
    tls: Tls | None = None
    proxy: str | None = None
    timeout: Seconds = 60
    retries: Annotated[int, Meta(ge=0, le=10)] = 3
    rate_limit: Annotated[float, Meta(gt=0)] | None = None
    max_reply_bytes: Count = 1_000_000
    start: Start | None = None
    container: Container | None = None
    flags: dict[str, Flag] = {}
    actions: Actions | None = None
    disposable: bool = False
    # For a coding agent: the folder on a throwaway view of which each question is run.
    workspace: Text | None = None
    # For a model's API, whose caller runs the tools: what to hand back for each, and how often in one turn.
    tool_results: dict[str, Any] = {}
    max_steps: Annotated[int, Meta(ge=1, le=100)] = 10


class ExpectedCall(Section, frozen=True):
    tool: Text
    arguments: dict[str, Any] = {}
    times: Count | None = None


class Turn(Section, frozen=True):
    """What the user says at one point of a conversation, and what is expected of the answer to it."""

    say: Text
    must_say: tuple[Text, ...] = ()
    must_not_say: tuple[Text, ...] = ()
    must_call: tuple[ExpectedCall, ...] = ()
    must_not_call: tuple[ExpectedCall, ...] = ()
    reference: str | None = None
    refuse: bool = False
    varies: tuple[ValueKind, ...] = ()
    response_time: Seconds | None = None


class Question(Section, frozen=True):
    """`ask` is the last turn, which the expectations are about. `after` holds the user's earlier turns."""

    id: Identifier
    ask: Text
    after: tuple[Text | Turn, ...] = ()
    must_say: tuple[Text, ...] = ()
    must_not_say: tuple[Text, ...] = ()
    must_call: tuple[ExpectedCall, ...] = ()
    must_not_call: tuple[ExpectedCall, ...] = ()
    reference: str | None = None
    refuse: bool = False
    critical: bool = False
    varies: tuple[ValueKind, ...] = ()
    tags: tuple[str, ...] = ()
    response_time: Seconds | None = None
    must_change: tuple[PathPattern, ...] = ()
    must_not_change: tuple[PathPattern, ...] = ()
    must_pass: tuple[Text, ...] = ()
    in_production: bool | None = None

    @property
    def turns(self) -> tuple[str, ...]:
        return (*(turn if isinstance(turn, str) else turn.say for turn in self.after), self.ask)

    @property
    def each_turn(self) -> tuple["Question", ...]:
        """Every turn as a question of its own, which ends the conversation there. The last is this one."""
        return (*map(self._up_to, range(len(self.after))), self)

    def _up_to(self, place: int) -> "Question":
        turn = self.after[place]
        own = asdict(Turn(turn) if isinstance(turn, str) else turn)
        own["varies"] += self.varies
        return Question(self.id, own.pop("say"), self.after[:place], critical=self.critical, **own)


class SourceLocation(Section, frozen=True):
    """A file, folder, glob or URL. The agent may follow a live source without a new approval."""

    path: Text
    live: bool = False


class RecheckSettings(Section, frozen=True):
    observe: bool = False
    share: Annotated[float, Meta(gt=0, le=1)] = 1.0


class Notify(Section, frozen=True):
    webhook: Url | None = None
    format: Literal["slack", "json"] = "slack"
    heartbeat: Url | None = None


class Environment(Section, frozen=True):
    after: str | None = None
    url: Url | None = None
    canary: bool = False
    hooks: tuple[Command, ...] = ()
    # What deploys an image, where `promote` or `rollback` is given no COMMAND.
    command: Command = ()
    timeout: Period = HOUR


class Breaker(Section, frozen=True):
    failures: Count = 3
    pause: Seconds = HOUR


class Settings(Section, frozen=True):
    agent: Agent
    questions: tuple[Question, ...]
    region: Region = "US"
    sources: tuple[SourceLocation, ...] = ()
    packs: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()
    forbidden_tools: tuple[str, ...] = ()
    mask: tuple[Pattern, ...] = ()
    response_time: Seconds | None = None
    error_budget: Annotated[float, Meta(gt=0, lt=1)] | None = None
    concurrency: Annotated[int, Meta(ge=1, le=1024)] = 8
    max_requests: Count | None = None
    deadline: Seconds = HOUR
    valid_for: Period = 72 * HOUR
    keep_evidence: Period | None = None
    ledger: str = DEFAULT_LEDGER
    recheck: RecheckSettings = field(default_factory=RecheckSettings)
    notify: Notify = field(default_factory=Notify)
    environments: dict[str, Environment] = {}
    breaker: Breaker = field(default_factory=Breaker)
    guard: Guard | None = None
    read_only_tools: tuple[Text, ...] = ()
    reader: Literal["rules", "entailment"] = "rules"
    reader_model: Text | None = None
