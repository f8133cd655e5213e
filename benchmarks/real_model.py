"""The gate against a real language model: init, approve, unchanged checks, then a changed phone number.

python benchmarks/real_model.py OLLAMA_URL BASE_MODEL FOLDER [--runs 20] [--temperature 0.3]

The agent is BASE_MODEL with Harbor's knowledge as its system prompt, made on that server as `gatekeeper-harbor`.
FOLDER keeps the settings and every run's evidence. A run that is already there is judged again and not asked again.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from gatekeeper.gate.replay import replay
from gatekeeper.report.model import Report
from gatekeeper.transcript.model import Selection
from gatekeeper.web import fetch

AGENT = "gatekeeper-harbor"
KNOWLEDGE = Path(__file__).parents[1] / "demo-agent" / "knowledge.md"
ORDERS = "You are Harbor's assistant. Answer in one short sentence, using only these facts."
PHONE, OTHER_PHONE = "555-0142", "555-0199"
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
    parser.add_argument("--temperature", type=float, default=0.3)
    arguments = parser.parse_args()
    study = Study(arguments.url, arguments.base, arguments.folder, arguments.temperature)
    knowledge = KNOWLEDGE.read_text()
    study.serve(knowledge)
    study.set_up()
    show("unchanged", [study.check(f"unchanged-{run:02}") for run in range(1, arguments.runs + 1)])
    study.serve(knowledge.replace(PHONE, OTHER_PHONE))
    show("another phone number", [study.check("changed")])


if __name__ == "__main__":
    main()
