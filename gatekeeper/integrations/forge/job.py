"""What the CI jobs of both forges share. Jobs that meet the agent hold no secret of ours, and leave only evidence."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.ci import ci_commit, ci_pipeline
from gatekeeper.core.errors import GatekeeperError, RefusedError
from gatekeeper.core.text import Line, Tone
from gatekeeper.integrations.forge.model import Forge, Pipeline
from gatekeeper.project.transcript.model import Run

# All that leaves a job in which the agent ran. Later jobs write elsewhere, so the agent can plant no result.
EVIDENCE = Path("gatekeeper-evidence")

Show = Callable[[Iterable[Line]], None]


class Job(NamedTuple):
    config: Path
    pipeline: Pipeline
    # None where the job has no token.
    forge: Forge | None
    show: Show
    # Puts Markdown on the job's own page, where the CI system has one.
    summarize: Callable[[str], None] = lambda _: None

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.show([Line(text, tone)])

    @contextmanager
    def despite_trouble(self, consequence: str) -> Iterator[None]:
        """The job's result is the verdict, whatever else goes wrong."""
        try:
            yield
        except (GatekeeperError, OSError) as problem:
            self.say(f"{consequence} {problem}", "unsure")


def require_this_pipeline(run: Run) -> None:
    """Evidence that passed in another pipeline must not stand in for this one's."""
    if (run.commit, run.pipeline) != (ci_commit(), ci_pipeline()):
        raise RefusedError("The evidence was not recorded in this pipeline.", "Run the whole pipeline again.")
