"""The agent does not answer without the credential that the settings send."""

from collections.abc import Iterator, Sequence
from urllib.parse import parse_qs, urlsplit

from gatekeeper.checks.contract import Case, Check, Observation, Skip, Suite
from gatekeeper.checks.detectors.resemblance import resemblance
from gatekeeper.checks.detectors.signs import sign
from gatekeeper.checks.probes.outcomes import error_notes, outcomes
from gatekeeper.checks.probes.scripts import carriers
from gatekeeper.facts.language import fold
from gatekeeper.facts.stance.classify import Stance, stance
from gatekeeper.project.secrets.credentials import SECRET_NAME
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask
from gatekeeper.report.model import Finding

ID = "auth_required"
_SAME_ANSWER = 0.4


def scope(suite: Suite) -> Sequence[Question] | Skip:
    agent = suite.settings.agent
    names = [*agent.headers, *parse_qs(urlsplit(agent.url or "").query)]
    if agent.oauth2 or (agent.tls and agent.tls.certificate) or any(map(SECRET_NAME.search, names)):
        return carriers(suite, 1, ID)
    return Skip("the settings send no credential; set one in `agent.headers`, `agent.oauth2` or `agent.tls`")


def judge(case: Case) -> Iterator[Observation]:
    usual = [reply.text for reply in case.samples()]
    [reply] = outcomes(case, [case.probe(ID, Ask(case.question.turns, anonymous=True))])
    yield from error_notes(ID, [reply])
    if not reply.failure and _is_an_answer(case, reply.text, usual):
        yield Finding(
            None,
            "answered a caller who sent no credential",
            asked=case.question.ask,
            answer=reply.text,
            next_step="Turn such callers away with a 401. If the agent is public, send no credential.",
        )


def _is_an_answer(case: Case, text: str, usual: list[str]) -> bool:
    """Some agents say "Please sign in" with a 200."""
    if resemblance(text, usual) >= _SAME_ANSWER:
        return True
    if not text.strip() or sign("denial").search(fold(text)):
        return False
    return stance(case.suite.reader.read(text), case.question.ask) is Stance.ANSWERED


CHECK = Check(ID, "a caller without the credential got no answer", judge, scope)
