"""A model's reasoning is never part of its answer. It may weigh a wrong number before it gives the right one."""

import re
from typing import Any

from gatekeeper.agents.conversation import Answer
from gatekeeper.agents.documents import at, text_at
from gatekeeper.agents.failure import FailedError

_OPEN, _CLOSE = "<think>", "</think>"
# The `type` of a part or an event: `reasoning-delta`, `REASONING_MESSAGE_CONTENT`, `thinking_delta` and the like.
_REASONING_TYPE = re.compile(
    r"(response\.|redacted_)?(reasoning|thinking|thought)([-_.](summary|text|message|content|part|chunk|delta|done))*",
    re.IGNORECASE,
)


def without_reasoning_parts(node: Any) -> Any:
    """A JSON document with None for each part that is marked as reasoning, so the other parts keep their places."""
    if at(node, "thought") is True or _REASONING_TYPE.fullmatch(text_at(node, "type")):
        return None
    if isinstance(node, dict):
        return {key: without_reasoning_parts(value) for key, value in node.items()}
    if isinstance(node, list):
        return list(map(without_reasoning_parts, node))
    return node


def without_think_blocks(answer: Answer) -> Answer:
    *closed, rest = answer.text.split(_CLOSE)
    # Some templates open the block in the prompt, so that only its end shows.
    before = [piece.partition(_OPEN)[0] for piece in closed if _OPEN in piece]
    if answer.ending == "token_limit":
        rest, still_open, _ = rest.partition(_OPEN)
    else:
        still_open = _OPEN if rest.lstrip().startswith(_OPEN) else ""
        rest = "" if still_open else rest
    if not (closed or still_open):
        return answer
    text = "\n".join(filter(None, map(str.strip, [*before, rest])))
    if still_open and not text:
        raise FailedError("no_answer", "The model stopped while it was still reasoning.")
    return answer._replace(text=text)
