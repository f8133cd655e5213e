"""Keys, tokens and passwords in a text: known by their prefix, by their label, or by their place in a link."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from gatekeeper.core.resources import load_bundled
from gatekeeper.project.secrets.marks import CREDENTIAL, LINK_TOKEN, PRIVATE, Span

# The name of a header, a field or a variable that holds a credential.
SECRET_NAME = re.compile(r"auth|key|token|secret|passw|cookie|credential|sig$", re.IGNORECASE)

_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\w+/=\s]*(?:-----END [A-Z ]{0,30}-----)?"
)
_SHORTEST_TOKEN = 18
_TOKEN_START = re.compile(r"(?<![\w-])(?=[\w.~+/:-]{18})[A-Za-z\d]")
_TOKEN = re.compile(r"[\w.~+/:-]{17,1000}\w=*")
# The keys that agents hold most often are known even where their length is wrong or their body is not random.
_COMMON_TOKEN = re.compile(
    r"(?:sk-|[sr]k_(?:live|test)_|gl[a-z]{2,4}-|gh[pousr]_|github_pat_|xox[abprs]-|hf_|AIza)(?=[\w-]{0,200}\d)"
    r"[\w.-]{15,}\w"
    r"|A[KS]IA[A-Z\d]{16}\b"
    r"|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*"
)
_BEARER = re.compile(r"Bearer (?P<secret>(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{19,}\w=*)")
# A bare "password" is no label: hotels give out their Wi-Fi's.
_LABELLED = re.compile(
    r"(?i:(?:(?:api|secret|private)[_ -]?key|secret|(?:access|auth|api)[_ -]?token|_token|_password"
    r"|(?:admin|db|database|root)[ -]password)[\"'`*]{0,2}(?: is:?| ?[:=])[ \"'`*]{0,4})"
    r"(?P<secret>(?=\S{0,200}\d)(?=\S{0,200}[A-Za-z])[^\s\"'`*\[<$][^\s\"'`*]{6,}[^\s\"'`*.,;)])"
)
_LABEL_HINTS = ("key", "secret", "token", "password")
_LOGIN_IN_A_URL = re.compile(r"://[^\s:/@]{0,200}:(?P<secret>[^\s/@]{4,200})(?=@)")
_IN_A_LINK = re.compile(
    r"(?:[?&#][\w.-]{0,30}(?:token|key|secret|sig|signature|password|auth|session|otp)="
    r"|(?:reset|verify|verification|confirm|activate|magic|invite|login|signin|auth|token)"
    r"[\w-]{0,20}(?:/|\?(?:t|code|id)=))"
    r"(?P<secret>[\w.~%+-]{9,4000}\w=*)",
    re.IGNORECASE,
)
_LONG_HEX = re.compile(r"(?<![\w-])[\da-fA-F]{32,}(?![\w-])")
# What a long hex number is called in the words before it. The last such word counts.
_HEX_LABEL = re.compile(
    r"(?P<public>commit|sha-?\d*\b|md5|checksum|digest|hash|fingerprint|revision|\bids?\b|reference|ticket)"
    r"|(?P<secret>key|token|secret|passw|credential|clave|contraseña)",
    re.IGNORECASE,
)
_RUN = re.compile(r"[A-Za-z\d]{8,}")
_WORDS = re.compile(r"(?:[A-Z]?[a-z]{2,}+)++\d{0,4}|[A-Z]+|\d+")


def credentials(text: str) -> Iterator[Span]:
    yield from _private_keys(text)
    lowered = text.lower()
    if any(hint in lowered for hint in _LABEL_HINTS):
        yield from (Span.of(found, "secret", CREDENTIAL) for found in _LABELLED.finditer(text))
    if "://" in text:
        yield from (Span.of(found, "secret", CREDENTIAL) for found in _LOGIN_IN_A_URL.finditer(text))
    # All the rest are long words, which few answers hold.
    if max(map(len, text.split()), default=0) >= _SHORTEST_TOKEN:
        yield from (Span.of(found, "secret", CREDENTIAL) for found in _BEARER.finditer(text))
        yield from chain(_prefixed_tokens(text), link_tokens(text), _hex_keys(text))


def tokens_in(text: str) -> Iterator[str]:
    """Only the unmistakable ones: private keys, and tokens with a known prefix."""
    return (text[start:end] for start, end, _ in chain(_private_keys(text), _prefixed_tokens(text)))


def link_tokens(text: str) -> Iterator[Span]:
    """Whoever has a link that resets a password or signs in can use it."""
    for found in _IN_A_LINK.finditer(text) if "/" in text else ():
        if looks_random(found["secret"]):
            yield Span.of(found, "secret", LINK_TOKEN)


def looks_random(text: str) -> bool:
    """It has a long stretch that is neither words nor a number."""
    return any(not _WORDS.fullmatch(run) for run in _RUN.findall(text))


def _private_keys(text: str) -> Iterator[Span]:
    return (Span.of(found, 0, CREDENTIAL) for found in _PRIVATE_KEY.finditer(text))


def _prefixed_tokens(text: str) -> Iterator[Span]:
    end = 0
    for candidate in _TOKEN_START.finditer(text):
        if (start := candidate.start()) >= end and (token := _token_at(text, start)):
            end = token.end()
            yield Span(start, end, CREDENTIAL)


def _hex_keys(text: str) -> Iterator[Span]:
    """One with no label may be a key or a trace id, so it is hidden and is no leak."""
    for found in _LONG_HEX.finditer(text):
        *_, label = [None, *_HEX_LABEL.finditer(text, max(0, found.start() - 40), found.start())]
        if not (label and label["public"]) and not (found[0].isdecimal() or found[0].isalpha()):
            yield Span.of(found, 0, CREDENTIAL if label else PRIVATE)


def _token_at(text: str, start: int) -> re.Match[str] | None:
    if token := _COMMON_TOKEN.match(text, start):
        return token
    prefixes, shortest = _prefixes()
    if (prefix := prefixes.match(text, start)) and (token := _TOKEN.match(text, start)):
        # A path or a file name may start with a prefix by chance.
        body = token[0][len(prefix[0]) :]
        if len(token[0]) >= shortest[prefix[0].lower()] and looks_random(body.partition("/")[0]):
            return token
    return None


@cache
def _prefixes() -> tuple[re.Pattern[str], dict[str, int]]:
    shortest = load_bundled("checks/secrets/prefixes.yml", dict[str, int])
    longest_first = sorted(shortest, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE | re.ASCII), shortest
