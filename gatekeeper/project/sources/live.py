"""Reading the live sources again, for a re-check or a canary."""

import re
from pathlib import Path

from msgspec.structs import replace

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.masking import masked_sources
from gatekeeper.project.secrets.written import Written
from gatekeeper.project.sources.load import HOLDS_QUESTIONS, read_sources

_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_FEWEST_WORDS_KEPT = 0.1


def with_live_sources(inputs: Inputs, config: Path) -> Inputs:
    """Live sources as they are now; the others as they were certified."""
    settings, written = inputs.settings, Written(config)
    locations = [replace(each, path=written.source(each.path)) for each in settings.sources if each.live]
    question_files = [config.parent / name for name in (inputs.left_out or {}).get(HOLDS_QUESTIONS, ())]
    try:
        live = masked_sources(
            read_sources(locations, config.parent, settings.ledger, {}, question_files).read, settings
        )
    except UsageError as problem:
        # It could be read when it was certified, so this is an outage and no mistake in the settings.
        raise NoVerdictError(problem.cause, problem.next_step) from problem
    by_name = {source.name: source for source in inputs.sources}
    for source in live:
        if source.name in by_name and _is_gone(source.text, by_name[source.name].text):
            raise NoVerdictError(
                f"The source {source.name} is empty, or has hardly a word in common with what was certified.",
                "Is it showing a login or an error? If it was rewritten, check and certify again.",
            )
    by_name = {name: source for name, source in by_name.items() if not source.live} | {each.name: each for each in live}
    return replace(inputs, sources=tuple(by_name[name] for name in sorted(by_name)))


def _is_gone(text: str, certified: str) -> bool:
    """A failed export leaves an empty file, and a site may say with HTTP 200 that it is down. Neither may revoke."""
    now, then = ({*_LONG_WORD.findall(each.lower())} for each in (text, certified))
    return len(now & then) < _FEWEST_WORDS_KEPT * len(then) or (not text.strip() and bool(certified.strip()))
