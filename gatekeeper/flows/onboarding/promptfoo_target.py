"""A promptfoo provider as an agent."""

import json
import re
from typing import Any

from gatekeeper.flows.onboarding.request_shape import QUESTION
from gatekeeper.flows.onboarding.secrets import Secrets
from gatekeeper.project.secrets.credentials import SECRET_NAME
from gatekeeper.project.settings.convert import free_form
from gatekeeper.project.settings.nodes import Node

_ASK_THE_AGENT = "Give the agent's URL too, and only the tests are imported: gatekeeper init URL --from FILE"
# By the start of a provider's id: the protocol, its usual address, and its key's header and variable.
_MODEL_APIS = {
    "openai:responses:": ("responses", "https://api.openai.com/v1", "Authorization", "OPENAI_API_KEY"),
    "openai:chat:": ("openai", "https://api.openai.com/v1", "Authorization", "OPENAI_API_KEY"),
    "openai:": ("openai", "https://api.openai.com/v1", "Authorization", "OPENAI_API_KEY"),
    "anthropic:messages:": ("anthropic", "https://api.anthropic.com/v1", "x-api-key", "ANTHROPIC_API_KEY"),
    "anthropic:": ("anthropic", "https://api.anthropic.com/v1", "x-api-key", "ANTHROPIC_API_KEY"),
    "ollama:chat:": ("ollama", "http://localhost:11434", "", ""),
    "ollama:completion:": ("ollama", "http://localhost:11434", "", ""),
    "ollama:": ("ollama", "http://localhost:11434", "", ""),
}
_SAMPLING = ("temperature", "top_p", "max_tokens", "max_completion_tokens", "max_output_tokens", "seed", "num_predict")
_ENVIRONMENT = re.compile(r"\{\{ *env\.(\w+) *\}\}")
_VARIABLE = re.compile(r"\{\{ *(\w+) *(?:\| *(?:dump|safe|trim) *)*\}\}")
_PATH = re.compile(
    r"""(?:\((?:\w+, *)*\w+\) *=> *|return +)?(?:json|data)((?:\??\.\w+|\[\d+\]|\[['"][\w -]+['"]\])*);?"""
)


class Provider:
    def __init__(self, provider: Node, secrets: Secrets) -> None:
        self._provider = provider
        self._secrets = secrets
        entries = provider.entries
        if len(entries) == 1 and "id" not in entries:
            ((self._id, options),) = entries.items()
            entries = options.entries
        else:
            self._id = str(entries.get("id", provider).value)
        # What stands beside `config`, such as a `transform`.
        self.options = {name: node for name, node in entries.items() if name not in ("id", "label", "config")}
        self.names = {self._id, *([str(entries["label"].value)] if "label" in entries else [])}
        # Each option is taken out as it is imported, so what remains was left out.
        self.unused = dict(entries["config"].entries) if "config" in entries else {}
        # The test variable that the body sends, where it does not send the prompt.
        self.sends: str | None = None

    def settings(self) -> dict[str, Any]:
        if self._id in ("http", "https") or self._id.startswith(("http://", "https://")):
            return self._http()
        for start, api in _MODEL_APIS.items():
            if self._id.startswith(start):
                return self._model(self._id.removeprefix(start), *api)
        raise self._provider.error("this kind of provider cannot be imported.", _ASK_THE_AGENT)

    def _http(self) -> dict[str, Any]:
        url = self._take("url") or _with_variables(self._id)
        body = self._body()
        transform = str(self._take("transformResponse") or self._take("responseParser") or "text").strip()
        path = _PATH.fullmatch(transform)
        if str(self._take("method") or "POST").upper() != "POST" or not body or not (path or transform == "text"):
            raise self._provider.error(
                "only a POST with a JSON body, and a plain path as `transformResponse`, can be imported.",
                _ASK_THE_AGENT,
            )
        answer = f"${path[1].replace('?.', '.')}" if path else "$"
        return {"url": self._secrets.url(str(url)), "request": body, "answer": answer, "headers": self._headers()}

    def _body(self) -> Any:
        body = self._take("body")
        if isinstance(body, str):
            try:
                body = json.loads(re.sub(r"\{\{ *(\w+) *\| *dump *\}\}", r'"{{\1}}"', body))
            except ValueError:
                return None
        names = set(_VARIABLE.findall(json.dumps(body))) - {"sessionId"}
        if len(names) != 1:
            return None
        self.sends = None if names == {"prompt"} else names.pop()
        return self._as_request(body, "")

    def _as_request(self, node: Any, name: str) -> Any:
        match node:
            case dict():
                return {key: self._as_request(value, key) for key, value in node.items()}
            case list():
                return [self._as_request(item, name) for item in node]
            case str() if _VARIABLE.search(node):
                return _VARIABLE.sub(lambda found: "{{ session }}" if found[1] == "sessionId" else QUESTION, node)
            case str() if SECRET_NAME.search(name):
                return self._secrets.variable(node, name, f"`{name}` in the body")
        return node

    def _model(self, model: str, protocol: str, usual_url: str, header: str, variable: str) -> dict[str, Any]:
        url = self._take("apiBaseUrl") or ((host := self._take("apiHost")) and f"https://{host}/v1")
        headers = self._headers()
        named = self._take("apiKeyEnvar") or (not url and variable)
        if header and (key := self._take("apiKey") or (named and f"${{{named}}}")):
            headers[header] = self._secrets.header(header, f"Bearer {key}" if header == "Authorization" else str(key))
        sampling = {name: self._take(name) for name in _SAMPLING if name in self.unused}
        request = {"options": sampling} if sampling and protocol == "ollama" else sampling
        address = self._secrets.url(str(url or usual_url))
        return {"url": address, "protocol": protocol, "model": model, "request": request or None, "headers": headers}

    def _headers(self) -> dict[str, str]:
        given = self._take("headers")
        return {
            name: self._secrets.header(name, str(value))
            for name, value in (given.items() if isinstance(given, dict) else ())
            if name.lower() != "content-type"
        }

    def _take(self, name: str) -> Any:
        node = self.unused.pop(name, None)
        return json.loads(_with_variables(json.dumps(free_form(node)))) if node else None


def _with_variables(text: str) -> str:
    return _ENVIRONMENT.sub(r"${\1}", text)
