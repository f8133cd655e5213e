"""Proposing settings from a promptfoo configuration. Nothing in it is run, and nothing is dropped in silence."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gatekeeper.core.text import one_line
from gatekeeper.flows.onboarding.promptfoo_prompt import messages_of
from gatekeeper.flows.onboarding.promptfoo_target import Provider
from gatekeeper.flows.onboarding.promptfoo_tests import (
    add_expectation,
    assertions_of,
    followed,
    kind_of,
    rendered,
    tests_in,
    variables_of,
)
from gatekeeper.flows.onboarding.proposal import ProposedSettings
from gatekeeper.flows.onboarding.secrets import Secrets
from gatekeeper.flows.onboarding.starters import short_ids
from gatekeeper.project.settings.model import Agent, Question
from gatekeeper.project.settings.nodes import Node, Place
from gatekeeper.project.settings.yaml_reader import read_yaml

_KNOWN = {"description", "providers", "targets", "prompts", "tests", "defaultTest", "assertionTemplates", "$schema"}
_KNOWN_IN_A_TEST = {"description", "vars", "assert", "metadata"}
_PLACES_SHOWN = 3


def propose_from_promptfoo(path: Path, agent: Agent, secrets: Secrets) -> ProposedSettings:
    """An `agent` that has a URL takes the place of the provider."""
    return _Import(read_yaml(path), agent, secrets).proposal()


class _Import:
    def __init__(self, document: Node, agent: Agent, secrets: Secrets) -> None:
        self._document = document
        self._agent = agent
        self._secrets = secrets
        self._system_prompt: str | None = None
        self._left_out: defaultdict[str, dict[Place, None]] = defaultdict(dict)

    def proposal(self) -> ProposedSettings:
        self._leave_out_unknown(self._document, _KNOWN, "")
        sends = None if self._agent.url else self._import_provider()
        questions = list(self._questions(f"{{{{{sends}}}}}" if sends else self._prompt()))
        if not questions:
            raise self._document.error("there is no test that can be imported.", "\n".join(self._notes()))
        names = short_ids([question.pop("description") or question["ask"] for question in questions])
        return ProposedSettings(
            self._agent,
            [Question(name, **question) for name, question in zip(names, questions, strict=True)],
            system_prompt=self._system_prompt,
            notes=list(self._notes()),
        )

    def _import_provider(self) -> str | None:
        if (provider := self._first("provider", "providers", "targets")) is None:
            raise self._document.error("there is no provider.", "Give the agent's URL: gatekeeper init URL --from FILE")
        target = Provider(followed(provider).items[0], self._secrets)
        self._agent = replace(self._agent, **target.settings())
        for name, option in target.unused.items():
            self._leave_out(f"the provider's option `{name}`", option)
        return target.sends

    def _prompt(self) -> str | None:
        """The template of the question. The system message of a chat prompt is kept apart."""
        if (prompt := self._first("prompt", "prompts")) is None:
            return None
        messages = messages_of(prompt)
        for role, content in messages[:-1]:
            if role == "system" and "{{" not in content and not self._system_prompt:
                self._system_prompt = content
            else:
                self._leave_out(f"a {role} message of the prompt", prompt)
        return messages[-1][1]

    def _questions(self, template: str | None) -> Iterator[dict[str, Any]]:
        entries = self._document.entries
        default = followed(entries.get("defaultTest", self._document.holding({})))
        self._leave_out_unknown(default, _KNOWN_IN_A_TEST, "a test's ")
        for test in tests_in(entries.get("tests", self._document.holding([default.holding({})]))):
            self._leave_out_unknown(test, _KNOWN_IN_A_TEST, "a test's ")
            assertions = [*assertions_of(default, self._document), *assertions_of(test, self._document)]
            for variables in variables_of(test, default):
                ask = rendered(template, variables) if template else _only_variable(variables)
                if not ask or not isinstance(test.value, dict):
                    self._leave_out("a test that needs code, or more than plain {{variables}}", test)
                    continue
                description = test.entries.get("description", test.holding("")).value
                question = {"ask": ask, "description": description if isinstance(description, str) else ""}
                for assertion in assertions:
                    if not add_expectation(assertion, variables, question):
                        self._leave_out(f"the assertion `{kind_of(assertion)}`", assertion)
                yield question

    def _first(self, what: str, *keys: str) -> Node | None:
        listed = [item for key in keys if (node := self._document.entries.get(key)) for item in node.items]
        for other in listed[1:]:
            self._leave_out(f"each {what} after the first", other)
        return listed[0] if listed else None

    def _leave_out_unknown(self, node: Node, known: set[str], whose: str) -> None:
        for name, entry in node.entries.items():
            if name not in known:
                self._leave_out(f"{whose}`{name}`", entry)

    def _leave_out(self, what: str, node: Node) -> None:
        self._left_out[one_line(what)][node.place] = None

    def _notes(self) -> Iterator[str]:
        for what, places in self._left_out.items():
            shown = "; ".join(map(str, list(places)[:_PLACES_SHOWN]))
            more = f"; and {len(places) - _PLACES_SHOWN} more" if len(places) > _PLACES_SHOWN else ""
            yield f"Left out {what} ({shown}{more})."


def _only_variable(variables: dict[str, str]) -> str | None:
    asked = [value for name, value in variables.items() if not name.startswith("__")]
    return variables.get("prompt") or (asked[0] if len(asked) == 1 else None)
