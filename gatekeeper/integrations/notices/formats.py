"""A notice as the body of a request."""

import re
from collections.abc import Callable

from gatekeeper.core.text import one_line
from gatekeeper.integrations.notices.due import Notice

NOTICE_VERSION = 1

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "`": "'"})
# Chat services link bare addresses and ping on a bare @name; a word joiner stops both and cannot be seen.
_LIVE = re.compile(r"@(?=\w)|:(?=//)|(?<=\w)\.(?=[^\W\d])")
_WORD_JOINER = "\u2060"


def as_json(notice: Notice, pipeline: str | None) -> dict[str, object]:
    return {"version": NOTICE_VERSION, **notice._asdict(), "pipeline": pipeline}


def as_slack(notice: Notice, pipeline: str | None) -> dict[str, object]:
    """The details hold values from answers, so they stand in a code block that nothing in them can close."""
    lines = [f"*{_inert(notice.headline)}*"]
    if notice.details:
        lines += ["```", *map(_inert, notice.details), "```"]
    lines.append(_inert(notice.advice))
    if notice.image:
        lines.append(f"Image: `{_escaped(notice.image)}`")
    if pipeline:
        lines.append(f"Pipeline: {_escaped(pipeline)}")
    return {"text": "\n".join(lines), "unfurl_links": False, "unfurl_media": False}


FORMATS: dict[str, Callable[[Notice, str | None], dict[str, object]]] = {"slack": as_slack, "json": as_json}


def _escaped(text: str) -> str:
    return one_line(text, 300).translate(_ENTITIES)


def _inert(text: str) -> str:
    return _LIVE.sub(lambda found: found[0] + _WORD_JOINER, _escaped(text))
