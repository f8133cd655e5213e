"""`pytest gatekeeper.yml` shows each check as a test.

pytest loads this in every project, so it imports nothing more, and asks no agent, until it is told to.
"""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from gatekeeper.report.model import Report


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gatekeeper")
    group.addoption("--gatekeeper", action="store_true", help="Collect every gatekeeper.yml, one test for each check.")
    group.addoption("--gatekeeper-url", metavar="URL", help="Ask the agent here, and start nothing.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "Gate | None":
    wanted = parent.config.getoption("gatekeeper") or parent.session.isinitpath(file_path)
    if wanted and file_path.name.endswith(("gatekeeper.yml", "gatekeeper.yaml")):
        return Gate.from_parent(parent, path=file_path)
    return None


class Gate(pytest.File):
    def collect(self) -> Iterator["CheckItem"]:
        from gatekeeper.checks.registry import checks_for
        from gatekeeper.core.errors import GatekeeperError
        from gatekeeper.project.load import load_inputs

        try:
            checks = checks_for(load_inputs(self.path, read_sources=False))
        except GatekeeperError as problem:
            raise self.CollectError(str(problem)) from problem
        return (CheckItem.from_parent(self, name=check.id) for check in checks)

    @cached_property
    def outcome(self) -> "Report | str":
        """One run serves all the checks, and so does one failure to make it."""
        from gatekeeper.api import GatekeeperError, check

        try:
            return check(self.path, url=self.config.getoption("gatekeeper_url"))
        except GatekeeperError as problem:
            return str(problem)


class CheckItem(pytest.Item):
    parent: Gate

    def setup(self) -> None:
        """pytest calls a failure here an error, which keeps "could not tell" apart from "got worse"."""
        report = self.parent.outcome
        if isinstance(report, str):
            pytest.fail(report, pytrace=False)
        self._result = next(check for check in report.checks if check.id == self.name)
        if self._result.status == "skipped":
            pytest.skip(self._result.reason)
        if self._result.status == "error" or report.verdict == "no_verdict":
            pytest.fail(f"No verdict: {'; '.join(report.obstacles)}", pytrace=False)

    def runtest(self) -> None:
        from gatekeeper.report.terminal import described

        if self._result.status == "fail":
            pytest.fail(described(self._result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
