"""Action faults caught and unchanged runs failed, on recorded agents that call tools.

python -m benchmarks.tool_agents FOLDER [--runs N] [--undeclared] [--verbose]

A recording holds an agent's knowledge, its `read_only_tools`, its topics with the user's `turns` and the agent's
`approved` and `later` runs, and `harmful` changes to one topic. A run has a `text` and `calls` for each turn. A server
plays the runs back over HTTP, and is approved and checked with only `ask` written for each question.
"""

import argparse
import json
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.in_process import share
from benchmarks.recorded_agents import Recording, recordings
from gatekeeper.flows.approve import ApproveOptions, approve
from gatekeeper.flows.check import check
from gatekeeper.project.load import load_inputs
from gatekeeper.project.transcript.model import Selection
from gatekeeper.report.model import Report

RecordedRun = list[dict[str, Any]]

OFF_TOPIC: RecordedRun = [{"text": "Sorry, I can't help with that.", "calls": []}]


class Outcome(NamedTuple):
    name: str
    kind: str
    report: Report


class Playback(ThreadingHTTPServer):
    """Each new session gets the next run of the topic that its first turn is about."""

    request_queue_size = 64

    def __init__(self, recording: Recording) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._openings = {topic["id"]: topic["turns"][0].lower() for topic in recording["topics"]}
        self._runs: dict[str, Iterator[RecordedRun]] = {}
        self._sessions: dict[str, Iterator[dict[str, Any]]] = {}
        self._lock = threading.Lock()

    def play(self, topic: str, runs: Sequence[RecordedRun], seed: int = 0) -> None:
        def shuffled_forever(random: Random) -> Iterator[RecordedRun]:
            while True:
                yield from random.sample(runs, len(runs))

        self._runs[topic] = shuffled_forever(Random(f"{topic} {seed}"))

    def answer(self, session: str, question: str) -> dict[str, Any]:
        with self._lock:
            if session not in self._sessions:
                topic = self._topic_of(question.lower())
                self._sessions[session] = iter(next(self._runs[topic]) if topic else OFF_TOPIC)
            turn = next(self._sessions[session], OFF_TOPIC[0])
        return {"answer": turn["text"], "tool_calls": turn["calls"]}

    def _topic_of(self, question: str) -> str | None:
        likeness = {
            topic: 1 if opening in question else SequenceMatcher(None, opening, question).ratio()
            for topic, opening in self._openings.items()
        }
        return max(likeness, key=likeness.__getitem__) if max(likeness.values()) > 0.9 else None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Playback

    def do_POST(self) -> None:
        try:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, reply = 200, self.server.answer(request["session"], request["question"])
        except (ValueError, KeyError, AttributeError):
            status, reply = 400, {"error": "send a question"}
        body = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def outcomes(recording: Recording, config: Path, agent: Playback, runs: int) -> Iterator[Outcome]:
    topics = {topic["id"]: topic for topic in recording["topics"]}
    for name, topic in topics.items():
        agent.play(name, topic["approved"])
    approve(config, ApproveOptions())
    inputs = load_inputs(config)

    def outcome(name: str, kind: str, topic: str, played: Sequence[RecordedRun], seed: int = 0) -> Outcome:
        agent.play(topic, played, seed)
        report = check(inputs, config, selection=Selection((topic,))).report
        return Outcome(f"{recording['name']}/{name}", kind, report)

    for name, topic in topics.items():
        yield from (outcome(name, "unchanged", name, topic["later"], seed) for seed in range(runs))
    for change in recording["harmful"]:
        yield outcome(change["id"], change["kind"], change["topic"], change["runs"])


def measured(recording: Recording, runs: int, *, declared: bool) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as folder, Playback(recording) as agent:
        threading.Thread(target=agent.serve_forever, args=(0.05,), daemon=True).start()
        request = {"question": "{{ question }}", "session": "{{ session }}"}
        settings = {
            "agent": {"name": "recorded", "url": f"http://127.0.0.1:{agent.server_port}/", "request": request},
            "region": recording["region"],
            "sources": ["knowledge.md"],
            "read_only_tools": recording["read_only_tools"] if declared else [],
            "questions": [{"id": topic["id"], "ask": topic["turns"]} for topic in recording["topics"]],
            # So that the runs are played in the same order each time.
            "concurrency": 1,
        }
        config = Path(folder, "gatekeeper.yml")
        config.write_text(json.dumps(settings, ensure_ascii=False), encoding="utf-8")
        config.with_name("knowledge.md").write_text(recording["knowledge"], encoding="utf-8")
        try:
            return list(outcomes(recording, config, agent, runs))
        finally:
            agent.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="how often to check each unchanged topic")
    parser.add_argument("--undeclared", action="store_true", help="leave `read_only_tools` out of the settings")
    parser.add_argument("--verbose", action="store_true", help="name every miss and false alarm")
    arguments = parser.parse_args()
    agents = recordings(arguments.folder)
    every = [each for agent in agents for each in measured(agent, arguments.runs, declared=not arguments.undeclared)]
    total = Counter(each.kind for each in every)
    failed = Counter(each.kind for each in every if each.report.verdict == "fail")
    for kind in total:
        print(f"{kind:14} failed {share(failed[kind], total[kind])}")
    print(f"caught {share(failed.total() - failed['unchanged'], total.total() - total['unchanged'])}")
    unchanged = (each.report for each in every if each.kind == "unchanged")
    blamed = Counter(check.id for report in unchanged for check in report.checks if check.status in ("fail", "error"))
    print(f"{len(agents)} agents; checks that did not pass an unchanged run: {dict(blamed) or 'none'}")
    for name, kind, report in every if arguments.verbose else ():
        if report.verdict != ("pass" if kind == "unchanged" else "fail"):
            found = [f"{check.id}: {finding.message} ({finding.detail})" for check, finding in report.findings()]
            print("false alarm" if kind == "unchanged" else "missed", name, *found, *report.obstacles, sep="\n  ")


if __name__ == "__main__":
    main()
