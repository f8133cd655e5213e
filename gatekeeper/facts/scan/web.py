"""Email addresses and links. They are found first, because their digits and words belong to no other value."""

import re
from collections.abc import Iterator
from functools import cache

from gatekeeper.facts.scan.vocabulary import Vocabulary
from gatekeeper.facts.value import Kind, Value

_LABEL = r"[a-z0-9][a-z0-9-]{0,62}+"
_MAYBE = re.compile(r"\.[a-z]{2}|://")
_ADDRESS = re.compile(
    rf"(?P<email>(?<![a-z0-9._%+-])[a-z0-9][a-z0-9._%+'-]{{0,63}}+@(?:{_LABEL}\.){{1,8}}[a-z]{{2,24}}+)"
    rf"|(?:(?P<scheme>https?://)|(?<![a-z0-9@._/-]))(?P<host>{_LABEL}(?:\.(?!https?:){_LABEL}){{0,8}}+)"
    r"(?P<rest>(?::\d{2,5})?+(?:[/?#][!#-;=?-Z_a-z~]{0,2000}+)?+)"
)
_TRACKING = re.compile(r"(?<=[?&])utm_\w+=[^&]*&?")


def web_values(text: str, folded: str, vocabulary: Vocabulary) -> list[Value]:
    found = list(_written(text, folded, vocabulary)) if _MAYBE.search(folded) else []
    if any(word in folded for word in vocabulary.contacts.dot) or "at]" in folded or "at)" in folded:
        spelt = list(_spelt(text, folded, vocabulary))
        covered = {offset for value in spelt for offset in range(value.start, value.end)}
        found = spelt + [value for value in found if covered.isdisjoint((value.start, value.end - 1))]
        found.sort(key=lambda value: value.start)
    return found


def _written(text: str, folded: str, vocabulary: Vocabulary) -> Iterator[Value]:
    offset = 0
    for chunk in folded.replace("\n", " ").split(" "):
        if "." in chunk[:-1] or "//" in chunk:
            for match in _ADDRESS.finditer(folded, offset, offset + len(chunk)):
                if match["email"]:
                    yield Value(Kind.EMAIL, match[0], text[match.start() : match.end()], *match.span())
                elif _is_link(text, match, vocabulary):
                    yield _link(text, match)
        offset += len(chunk) + 1


def _is_link(text: str, match: re.Match[str], vocabulary: Vocabulary) -> bool:
    """ "x.com" and "x.travel/help" are links; "Node.js/Deno", "log.info(" and "Thanks.It" are not."""
    name, _, ending = match["host"].rpartition(".")
    if match["scheme"] or (name.startswith("www.") and ending.isalpha()):
        return True
    if not name or name.replace(".", "").isdigit() or not ending.isalpha():
        return False
    end = match.end("host")
    is_source_code = text[end : end + 1] in ("(", "_", "=") or ending in vocabulary.symbols.file_endings
    if is_source_code or text[end - len(ending) : end].istitle():
        return False
    return ending in _domain_endings(vocabulary) or (len(ending) > 1 and len(name) > 2 and match["rest"][:1] == "/")


def _link(text: str, match: re.Match[str]) -> Value:
    rest = match["rest"].rstrip(".,;:!?'*")
    while rest.endswith(")") and rest.count(")") > rest.count("("):
        rest = rest[:-1].rstrip(".,;:!?'*")
    start, end = match.start(), match.start("rest") + len(rest)
    page = _TRACKING.sub("", rest if "#/" in rest else rest.partition("#")[0]).rstrip("?&/")
    return Value(Kind.LINK, match["host"].removeprefix("www.") + page, text[start:end], start, end)


def _spelt(text: str, folded: str, vocabulary: Vocabulary) -> Iterator[Value]:
    """ "help at harbor dot org", "help [at] harbor.org", "harbor dot org"."""
    pattern, dot = _spelt_patterns(vocabulary)
    for match in pattern.finditer(folded):
        host = dot.sub(".", match["host"])
        is_disguised = host != match["host"] or any(bracket in (match["at"] or "") for bracket in "[(")
        if not is_disguised or host.rpartition(".")[2] not in _domain_endings(vocabulary):
            continue
        user = match["user"]
        if user and user not in vocabulary.stop_words:
            yield Value(Kind.EMAIL, f"{dot.sub('.', user)}@{host}", text[match.start() : match.end()], *match.span())
        else:
            yield Value(
                Kind.LINK, host.removeprefix("www."), text[match.start("host") : match.end()], *match.span("host")
            )


@cache
def _spelt_patterns(vocabulary: Vocabulary) -> tuple[re.Pattern[str], re.Pattern[str]]:
    def spelt(names: list[str]) -> str:
        either = "|".join(map(re.escape, names))
        return rf"(?: ?[\[(](?:{either})[\])] ?| (?:{either}) )"

    at, dot = spelt(vocabulary.contacts.at or ["at"]), spelt(vocabulary.contacts.dot or ["dot"])
    part = rf"(?:(?:{dot}|\.){_LABEL})"
    address = rf"(?<![\w.-])(?:(?P<user>{_LABEL}{part}{{0,3}}+)(?P<at>{at}|@))?(?P<host>{_LABEL}{part}{{1,4}}+)"
    return re.compile(address), re.compile(dot)


@cache
def _domain_endings(vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(vocabulary.symbols.domain_endings.split())
