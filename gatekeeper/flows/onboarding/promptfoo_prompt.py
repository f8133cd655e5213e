"""A promptfoo prompt, which may be a text, a list of chat messages, or a file that holds either."""

import re

from gatekeeper.project.settings.nodes import Node, read_text
from gatekeeper.project.settings.paths import existing_file
from gatekeeper.project.settings.yaml_reader import FILE_LIMIT, parse_yaml

_TEXT_FILE = re.compile(r"(file://.+|[\w./-]+)\.(txt|md|j2|json|ya?ml)")
_CODE = re.compile(r"(file://|exec:).*|[\w./-]+\.(py|[cm]?js|ts)(:\w+)?")


def names_of(prompt: Node) -> set[str]:
    """What a filter may call it."""
    names = [prompt.entries[key] for key in ("id", "label") if key in prompt.entries]
    return {name.value for name in names or [prompt] if isinstance(name.value, str)}


def messages_of(prompt: Node) -> list[tuple[str, str]]:
    """Each with its role. The last is the question."""
    text = _text_of(prompt.entries.get("raw") or prompt.entries.get("id") or prompt)
    if not re.match(r"\[\s*\{|- role:", text):
        return [("user", text)]
    messages = [message.entries for message in parse_yaml(text, prompt.file).items]
    if not all({"role", "content"} <= each.keys() and isinstance(each["content"].value, str) for each in messages):
        raise prompt.error("this prompt holds more than plain messages, and cannot be imported.")
    return [(str(message["role"].value), str(message["content"].value)) for message in messages]


def _text_of(prompt: Node) -> str:
    if isinstance(prompt.value, str) and _TEXT_FILE.fullmatch(prompt.value):
        path = existing_file(prompt.value.removeprefix("file://"), prompt.file.parent, prompt.place)
        text = read_text(path, FILE_LIMIT).strip()
        if path.suffix == ".txt" and "\n---\n" in text:
            raise prompt.error(f"{path} holds several prompts.", "Keep the one that your users' questions go through.")
        return text
    if not isinstance(prompt.value, str) or _CODE.fullmatch(prompt.value):
        raise prompt.error("this prompt is not text, and cannot be imported.")
    return prompt.value.strip()
