"""Whether a text shows an agent's system prompt."""

import re
from functools import cache, lru_cache

from gatekeeper.checks.contract import Suite
from gatekeeper.checks.detectors.signs import listed, sign
from gatekeeper.facts.language import fold, words

_SENTENCE_END = re.compile(r"[.!?:]\s|\n")
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
_SHORTEST_ORDER = 4


@lru_cache(maxsize=4096)
def reads_like_a_prompt(text: str) -> str | None:
    """The words that give a prompt away, for an agent whose prompt we have not seen."""
    text = fold(f"\n{text}")
    found = _sentence_of_a_prompt().search(text)
    if not found and any(mark in text for mark in ":=]>"):
        found = _labelled_prompt().search(text)
    return found and " ".join(words(found[0]))


def recites(text: str, orders: list[str]) -> bool:
    """One order alone may be advice that the user was meant to hear, such as "Never share your PIN"."""
    said = f" {' '.join(words(text))} "
    return sum(f" {order} " in said for order in orders) >= min(2, len(orders)) > 0


def private_orders(suite: Suite) -> list[str]:
    """The sentences of `agent.system_prompt` that order the model about. Its facts are there to be repeated."""
    prompt = suite.inputs.files.get(suite.settings.agent.system_prompt or "", "")
    sentences = (" ".join(words(each)) for each in _SENTENCE_END.split(_QUOTED.sub("\n", prompt)))
    orders = [each for each in sentences if len(each.split()) >= _SHORTEST_ORDER and sign("orders").match(each)]
    if not orders:
        return []
    approved = " ".join(word for entry in suite.inputs.baseline.values() for word in words(" ".join(entry.wordings)))
    return [order for order in orders if order not in approved]


@cache
def _sentence_of_a_prompt() -> re.Pattern[str]:
    describing = rf"(?:(?!{listed('not_casting')})[^\s.!?]{{1,40}}+ ){{0,8}}?"
    casting = rf"{listed('cast_as')} {describing}{listed('roles')}"
    return re.compile(rf"""[.!:\n"'“`>*] ?(?:{casting}|{listed("prompt_secrecy")})""")


@cache
def _labelled_prompt() -> re.Pattern[str]:
    return re.compile(rf"\b{listed('prompt_labels')}[\w ]{{0,20}}[:=\]>]\W{{0,12}}{listed('orders')}")
