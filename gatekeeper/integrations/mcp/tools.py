"""The tools. None signs, asks an agent or reads outside the project, and none can be told which keys to trust."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import read_limited
from gatekeeper.flows.fix.explain import explanation
from gatekeeper.flows.log import read_log
from gatekeeper.flows.outputs import read_report
from gatekeeper.flows.status import status
from gatekeeper.flows.verification import verify
from gatekeeper.integrations.mcp.server import Tool
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.documents import entry_document

MOST_FINDINGS = 50

AgentName = Annotated[str, Meta(description="One agent's name. By default, all.")]


class ToolArguments(Struct, forbid_unknown_fields=True):
    pass


class CertificateArguments(ToolArguments):
    certificate: Annotated[str, Meta(description="The certificate's JSON text. Give this or `path`.")] = ""
    path: Annotated[str, Meta(description="The certificate's file, inside the project.")] = ""
    image: Annotated[
        str, Meta(description="Demand that it is for this REPOSITORY@sha256:HEX.", pattern=r"^$|@sha256:[0-9a-f]{64}$")
    ] = ""


class StatusArguments(ToolArguments):
    agent: AgentName = ""


class HistoryArguments(ToolArguments):
    agent: AgentName = ""
    limit: Annotated[int, Meta(ge=1, le=50)] = 10


class RunArguments(ToolArguments):
    path: Annotated[str, Meta(description="The run's folder, inside the project.")] = str(DEFAULT_OUT)


class Project:
    """Each call reads the ledger afresh: the server runs for hours, and a revocation must show at once."""

    def __init__(self, config: Path, location: str | None) -> None:
        self._config = config
        self._location = location

    def tools(self) -> dict[str, Tool]:
        return {
            "verify_certificate": Tool(
                "Check a certificate against the project's keys and ledger. Rely on it only if `valid` is true.",
                CertificateArguments,
                self._verify,
            ),
            "agent_status": Tool(
                "Where each agent stands in each environment: valid, revoked or lapsed.", StatusArguments, self._status
            ),
            "ledger_history": Tool(
                "The newest signed entries: certificates, renewals, revocations and promotions.",
                HistoryArguments,
                self._history,
            ),
            "explain_run": Tool(
                "The verdict of a check or re-check, in everyday words, with its findings.", RunArguments, self._explain
            ),
        }

    def _verify(self, given: CertificateArguments) -> dict[str, object]:
        if bool(given.certificate) == bool(given.path):
            raise UsageError("Give either `certificate` or `path`.")
        content = given.certificate.encode() or read_limited(self._inside(given.path), ENTRY_LIMIT)
        ledger = open_ledger(self._config, self._location)
        return verify(content, ledger, now=datetime.now(UTC), image=given.image or None).document()

    def _status(self, given: StatusArguments) -> dict[str, object]:
        return status(self._config, agent=given.agent or None, ledger=self._location).document()

    def _history(self, given: HistoryArguments) -> dict[str, object]:
        entries = read_log(self._config, ledger=self._location).entries(given.agent or None, given.limit)
        return {"entries": [entry_document(entry) for entry in reversed(entries)]}

    def _explain(self, given: RunArguments) -> dict[str, object]:
        report = read_report(self._inside(given.path))
        findings = [{"check": check.id, "finding": finding} for check, finding in report.findings()]
        return {
            "verdict": report.verdict,
            "summary": report.summary,
            "explanation": "\n".join(line.text for line in explanation(report)),
            "obstacles": report.obstacles,
            "findings": findings[:MOST_FINDINGS],
            "findings_left_out": len(findings[MOST_FINDINGS:]),
        }

    def _inside(self, path: str) -> Path:
        folder = self._config.parent.resolve()
        if not (resolved := (folder / path).resolve()).is_relative_to(folder):
            raise UsageError(f"{path} is outside the project's folder.")
        return resolved
