"""A JSON record as a question. Evaluation sets have their own names for its parts, and often nest them."""

from gatekeeper.project.settings.nodes import Node
from gatekeeper.project.settings.question_columns import QUESTION_NAMES, REFERENCE_NAMES, checked_settings, letters


def as_question(record: Node) -> Node:
    if not record.entries:
        return record
    settings = checked_settings(list(record.entries), record.place)
    entries = {
        setting: node
        for setting, node in zip(settings, record.entries.values(), strict=True)
        if setting and node.value and not node.is_null
    }
    if "ask" not in entries:
        raise record.error("this has no `ask`, `question`, `input`, `query` or `prompt`.", "Fill in the question.")
    entries["ask"] = _turns(_unwrapped(entries["ask"], (*QUESTION_NAMES, "messages")))
    if reference := entries.get("reference"):
        answers = _unwrapped(reference, (*REFERENCE_NAMES, "answer", "output", "content")).items
        if all(isinstance(answer.value, str) for answer in answers):
            entries["reference"] = reference.holding("\n\n".join(str(answer.value) for answer in answers))
    return record.holding(entries)


def _unwrapped(node: Node, names: tuple[str, ...]) -> Node:
    """The text in `{"question": "…"}`."""
    inner = {letters(key): value for key, value in node.entries.items()}
    return next((inner[name] for name in names if name in inner), node.children[0] if len(inner) == 1 else node)


def _turns(ask: Node) -> Node:
    """Of chat messages, those of the user."""
    if not all({"role", "content"} <= message.entries.keys() for message in ask.items):
        return ask
    return ask.holding([message.entries["content"] for message in ask.items if message.entries["role"].value == "user"])
