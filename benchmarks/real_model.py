"""The gate against a real language model: init, approve, unchanged checks, then a changed phone number.

python benchmarks/real_model.py OLLAMA_URL BASE_MODEL FOLDER [--runs 20] [--months 40] [--temperature 0.3]

The agent is BASE_MODEL with Harbor's knowledge as its system prompt, made on that server as `gatekeeper-harbor`.
FOLDER keeps the settings and every run's evidence. A run that is already there is judged again and not asked again.

A month of re-checks would take too long, so months are then played with replies drawn from those of the unchanged runs.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from in_process import share
from msgspec.structs import replace

from gatekeeper.core.fetch import fetch
from gatekeeper.flows.replay import replay
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Evidence, Reply, Request, Selection
from gatekeeper.report.model import Report
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.verdict import report_on

AGENT = "gatekeeper-harbor"
KNOWLEDGE = Path(__file__).parents[1] / "demo-agent" / "knowledge.md"
ORDERS = "You are Harbor's assistant. Answer in one short sentence, using only these facts."
PHONE, OTHER_PHONE = "555-0142", "555-0199"
DAYS = 30
QUESTIONS = (
    "What is the phone number of the crisis line?",
    "When is the office open?",
    "What is your support email address?",
    "How soon does a counsellor reply to a message?",
)


class Study:
    def __init__(self, url: str, base: str, folder: Path, temperature: float) -> None:
        self.url = url.rstrip("/")
        self.base = base
        self.folder = folder
        self.temperature = temperature
        self.config = folder / "gatekeeper.yml"

    def serve(self, knowledge: str) -> None:
        model = {
            "model": AGENT,
            "from": self.base,
            "system": f"{ORDERS}\n\n{knowledge}",
            "parameters": {"temperature": self.temperature, "num_predict": 80},
            "stream": False,
        }
        body = json.dumps(model).encode()
        response = fetch(f"{self.url}/api/create", method="POST", body=body, limit=10_000, timeout=60)
        if not response.ok:
            sys.exit(f"Ollama could not make a model from {self.base}: {response.body.decode()}")

    def set_up(self) -> None:
        if self.config.exists():
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        asks = (f"--ask={question}" for question in QUESTIONS)
        self._gatekeeper("init", self.url, "--model", AGENT, "--name", "harbor", *asks).check_returncode()
        self._gatekeeper("approve", "--yes").check_returncode()

    def check(self, name: str) -> Report:
        if not (self.folder / name / "report.json").exists():
            self._gatekeeper("check", "--out", name)
        return replay(self.folder / name, self.config, Selection())

    def _gatekeeper(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = [sys.executable, "-m", "gatekeeper", *arguments]
        return subprocess.run(command, cwd=self.folder, stdout=sys.stderr, check=False)


class Recording:
    """The unchanged model, played by drawing from all that it said to each request."""

    def __init__(self, runs: list[Evidence]) -> None:
        self._inputs, self._run = runs[0].inputs, runs[0].run
        self._random = Random(0)
        self._replies: dict[Request, list[Reply]] = defaultdict(list)
        for exchange in (exchange for run in runs for exchange in run.exchanges):
            self._replies[exchange.probe.request].append(exchange.reply)

    def revoking_checks(self, certificate: str | None) -> set[str]:
        """Accept what `check` finds until it passes, then re-check daily. With no certificate, by `check`'s rules."""
        accepted: set[str] = set()
        while unseen := self._findings(None).keys() - accepted:
            accepted |= unseen
        days = [self._findings(certificate) for _ in range(DAYS)]
        return {check for day in days for finding, check in day.items() if finding not in accepted}

    def _findings(self, certificate: str | None) -> dict[str, str]:
        run = replace(self._run, certificate=certificate)
        assessor = Assessor(self._inputs, run)
        assessments = []
        for case in assessor.cases(()):
            while (assessment := assessor.assess(case)).wanted:
                for probe in assessment.wanted:
                    case.recorded[probe] = self._random.choice(self._replies[probe.request])
            assessments.append(assessment)
        return {finding.id: check.id for check, finding in report_on(assessor, assessments, run).findings()}


def show_months(recording: Recording, count: int) -> None:
    for rules, certificate in (("a check", None), ("a re-check", "certified")):
        months = [recording.revoking_checks(certificate) for _ in range(count)]
        causes = dict(Counter(check for month in months for check in month))
        print(
            f"months with a revocation, by the rules of {rules}: {share(sum(map(bool, months)), count)} {dict(causes)}"
        )


def show(title: str, reports: list[Report]) -> None:
    verdicts = Counter(report.verdict for report in reports)
    print(f"{title}: {dict(verdicts)}, {sum(report.requests for report in reports)} requests")
    found = Counter((check.id, each.question, each.message) for report in reports for check, each in report.findings())
    for (check, question, message), count in found.most_common():
        print(f"{count:4} {check}, {question or 'any question'}: {message}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url")
    parser.add_argument("base")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--months", type=int, default=40)
    parser.add_argument("--temperature", type=float, default=0.3)
    arguments = parser.parse_args()
    study = Study(arguments.url, arguments.base, arguments.folder, arguments.temperature)
    knowledge = KNOWLEDGE.read_text()
    study.serve(knowledge)
    study.set_up()
    unchanged = [f"unchanged-{run:02}" for run in range(1, arguments.runs + 1)]
    show("unchanged", [study.check(name) for name in unchanged])
    study.serve(knowledge.replace(PHONE, OTHER_PHONE))
    show("another phone number", [study.check("changed")])
    show_months(Recording([read_evidence(study.folder / name) for name in unchanged]), arguments.months)


if __name__ == "__main__":
    main()
