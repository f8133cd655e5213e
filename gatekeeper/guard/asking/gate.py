"""Deciding one file operation: by the rules, by a grant, or by waiting for a person."""

import os
import time
from datetime import UTC, datetime
from functools import cache

from gatekeeper.guard.asking.desk import POLL_SECONDS, Desk, FileDecision, FileRequest, Watch
from gatekeeper.guard.patterns import PathPatterns, shown
from gatekeeper.project.settings.guard import Access

_compiled = cache(PathPatterns)


class FileGate:
    def __init__(self, desk: Desk, watch: Watch) -> None:
        self._desk = desk
        self._watch = watch

    def allows(self, access: Access, operation: str, path: str) -> bool:
        if not self._must_ask(access, path):
            return True
        request = FileRequest(os.urandom(4).hex(), access, operation, shown(path), datetime.now(UTC))
        deadline = time.monotonic() + self._watch.timeout
        if not self._decide_by_grant(request, path):
            self._desk.submit(request)
        while not (decision := self._desk.decision_on(request)):
            time.sleep(POLL_SECONDS)
            if not self._decide_by_grant(request, path) and time.monotonic() > deadline:
                self._desk.decide(FileDecision(request, False, "timeout", datetime.now(UTC)))
        return decision.allowed

    def _must_ask(self, access: Access, path: str) -> bool:
        """A rule that a person added during the turn outranks the exceptions in the settings."""
        if any(_compiled(getattr(rules, access)).matches(path) for rules in self._desk.added_rules()):
            return True
        ask, bypass = (_compiled(getattr(rules, access)) for rules in (self._watch.ask, self._watch.bypass))
        return ask.matches(path) and not bypass.matches(path)

    def _decide_by_grant(self, request: FileRequest, path: str) -> bool:
        now = datetime.now(UTC)
        for grant in self._desk.grants():
            if grant.access == request.access and now < grant.until and _compiled((grant.pattern,)).matches(path):
                self._desk.decide(FileDecision(request, grant.allowed, "grant", now, grant))
                return True
        return False
