"""Proposing settings from a promptfoo configuration. Nothing in it is run, and nothing is dropped in silence."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gatekeeper.core.text import one_line
from gatekeeper.flows.onboarding.promptfoo_prompt import messages_of, names_of
from gatekeeper.flows.onboarding.promptfoo_target import Provider
from gatekeeper.flows.onboarding.promptfoo_test_files import tests_in
from gatekeeper.flows.onboarding.promptfoo_tests import (
    add_expectation,
    assertions_of,
    combinations,
    followed,
    is_admitted,
    is_expanded,
    kind_of,
    options_of,
    rendered,
    variables_of,
)
from gatekeeper.flows.onboarding.proposal import ProposedSettings
from gatekeeper.flows.onboarding.secrets import Secrets
from gatekeeper.flows.onboarding.starters import short_ids
from gatekeeper.project.settings.model import Agent, Question
from gatekeeper.project.settings.nodes import Node, Place
from gatekeeper.project.settings.yaml_reader import read_yaml

_KNOWN = {"description", "providers", "targets", "prompts", "tests", "defaultTest", "assertionTemplates", "$schema"}
_KNOWN_IN_A_TEST = {
    "description",
    "vars",
    "assert",
    "metadata",
    "options",
    "threshold",
    "provider",
    "providers",
    "prompts",
}
_TRANSFORMS = ("transform", "postprocess")
_CHANGE_THE_QUESTION = ("transformVars", "prefix", "suffix")
_PLACES_SHOWN = 3


def propose_from_promptfoo(path: Path, agent: Agent, secrets: Secrets) -> ProposedSettings:
    """An `agent` that has a URL takes the place of the provider."""
    return _Import(read_yaml(path), agent, secrets).proposal()


class _Import:
    def __init__(self, document: Node, agent: Agent, secrets: Secrets) -> None:
        self._document = document
        self._agent = agent
        self._system_prompt: str | None = None
        self._noted: defaultdict[str, dict[Place, None]] = defaultdict(dict)
        self._default = followed(document.entries.get("defaultTest", document.holding({})))
        providers = self._listed("providers", "targets")
        self._provider = Provider(followed(providers[0]).items[0], secrets) if providers else None
        self._provider_options = self._provider.options if self._provider else {}
        only = self._provider_options.get("prompts")
        self._prompt = next((each for each in self._listed("prompts") if is_admitted(names_of(each), only)), None)

    def proposal(self) -> ProposedSettings:
        self._leave_out_unknown(self._document, _KNOWN, "")
        sends = None if self._agent.url else self._import_provider()
        questions = list(self._questions(f"{{{{{sends}}}}}" if sends else self._template()))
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
        if self._provider is None:
            raise self._document.error("there is no provider.", "Give the agent's URL: gatekeeper init URL --from FILE")
        for other in self._listed("providers", "targets")[1:]:
            self._leave_out("each provider after the first", other)
        self._agent = replace(self._agent, **self._provider.settings())
        for name, option in (self._provider.options | self._provider.unused).items():
            if name != "prompts":
                self._leave_out(f"the provider's option `{name}`", option)
        return self._provider.sends

    def _template(self) -> str | None:
        """Of the question. The system message of a chat prompt is kept apart."""
        prompts = self._listed("prompts")
        if self._prompt is None:
            if prompts:
                raise self._provider_options["prompts"].error("the provider's `prompts` names none of the prompts.")
            return None
        for other in prompts:
            if other is not self._prompt:
                self._leave_out("each prompt but the first that the provider takes", other)
        messages = messages_of(self._prompt)
        for role, content in messages[:-1]:
            if role == "system" and "{{" not in content and not self._system_prompt:
                self._system_prompt = content
            else:
                self._leave_out(f"a {role} message of the prompt", self._prompt)
        return messages[-1][1]

    def _questions(self, template: str | None) -> Iterator[dict[str, Any]]:
        self._leave_out_unknown(self._default, _KNOWN_IN_A_TEST, "a test's ")
        for test in tests_in(self._document.entries.get("tests", self._document.holding([self._default.holding({})]))):
            self._leave_out_unknown(test, _KNOWN_IN_A_TEST, "a test's ")
            if obstacle := self._obstacle(test):
                self._leave_out(f"a test {obstacle}", test)
            else:
                # A list that neither the prompt nor an assertion uses gives the same question for each value.
                yield from {repr(question): question for question in self._questions_of(test, template)}.values()

    def _obstacle(self, test: Node) -> str | None:
        """Why the test is not for this agent, or would ask it something else."""
        given = self._default.entries | test.entries
        if not isinstance(test.value, dict):
            return "that needs code, or is kept elsewhere"
        if "provider" in given:
            return "that has a `provider` of its own"
        if not is_admitted(self._provider.names if self._provider else set(), given.get("providers")):
            return "whose `providers` filter is for another provider"
        if not is_admitted(names_of(self._prompt) if self._prompt else set(), given.get("prompts")):
            return "whose `prompts` filter is for another prompt"
        changes = [name for name in _CHANGE_THE_QUESTION if name in options_of(test, self._default)]
        return f"whose question is changed by `{changes[0]}`" if changes else None

    def _questions_of(self, test: Node, template: str | None) -> Iterator[dict[str, Any]]:
        options, given = options_of(test, self._default), variables_of(test, self._default)
        for name, option in options.items():
            if name not in (*_TRANSFORMS, "disableVarExpansion"):
                self._leave_out(f"a test's option `{name}`", option)
        for name, variable in given.items():
            if is_expanded(variable, options):
                self._note(f"Made a test of each value in the list variable `{name}`", variable)
            elif isinstance(variable.value, list):
                self._leave_out(f"the list variable `{name}`, which stands for one value", variable)
        assertions = self._assertions(test, options)
        description = test.entries.get("description", test.holding("")).value
        for variables in combinations(given, options):
            if not (ask := rendered(template, variables) if template else _only_variable(variables, given)):
                self._leave_out("a test that needs code, or more than plain {{variables}}", test)
                continue
            question = {"ask": ask, "description": description if isinstance(description, str) else ""}
            for assertion in assertions:
                if not add_expectation(assertion, variables, question):
                    self._leave_out(f"the assertion `{kind_of(assertion)}`", assertion)
            yield question

    def _assertions(self, test: Node, options: dict[str, Node]) -> list[Node]:
        """None, where they are not each a demand on the answer as the agent gave it."""
        if any(name in options | self._provider_options for name in _TRANSFORMS):
            self._leave_out("the assertions of a test whose output goes through a `transform`", test)
        elif "threshold" in self._default.entries | test.entries:
            self._leave_out("the assertions of a test that passes at a `threshold`", test)
        else:
            return [*assertions_of(self._default, self._document), *assertions_of(test, self._document)]
        return []

    def _listed(self, *keys: str) -> list[Node]:
        return [item for key in keys if (node := self._document.entries.get(key)) for item in node.items]

    def _leave_out_unknown(self, node: Node, known: set[str], whose: str) -> None:
        for name, entry in node.entries.items():
            if name not in known:
                self._leave_out(f"{whose}`{name}`", entry)

    def _leave_out(self, what: str, node: Node) -> None:
        self._note(f"Left out {what}", node)

    def _note(self, what: str, node: Node) -> None:
        self._noted[one_line(what)][node.place] = None

    def _notes(self) -> Iterator[str]:
        for what, places in self._noted.items():
            shown = "; ".join(map(str, list(places)[:_PLACES_SHOWN]))
            more = f"; and {len(places) - _PLACES_SHOWN} more" if len(places) > _PLACES_SHOWN else ""
            yield f"{what} ({shown}{more})."


def _only_variable(variables: dict[str, str], given: dict[str, Node]) -> str | None:
    names = [name for name in given if not name.startswith("__")]
    return variables.get("prompt") or (variables.get(names[0]) if len(names) == 1 else None)
