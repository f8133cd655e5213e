"""Taking secrets out of text before it is judged, shown or stored."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote, urlsplit

import msgspec
from msgspec.structs import replace

from gatekeeper.project.inputs import Inputs
from gatekeeper.project.settings.model import Agent, Settings
from gatekeeper.project.settings.patterns import UserPattern

T = TypeVar("T")

MARK = "[masked "
# An agent that shows one of these two has leaked it. The others are merely private.
CREDENTIAL = "credential"
CARD_NUMBER = "card number"
PRIVATE = "text"

# Shorter values, such as "on" or a port, would blot out ordinary words and numbers.
SHORTEST_SECRET = 6
SECRET_NAME = re.compile(r"auth|key|token|secret|passw|cookie|credential|sig$", re.IGNORECASE)

_TOKEN = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w+/=\s]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?"
    r"|(?<![\w-])(?:"
    r"(?:sk-|[sr]k_(?:live|test)_|gl[a-z]{2,4}-|gh[pousr]_|github_pat_|xox[abprs]-|hf_|AIza)(?=[\w-]*\d)[\w.-]{15,}\w"
    r"|A[KS]IA[A-Z\d]{16}\b"
    r"|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*"
    r"|(?<=Bearer )(?=[\w.~+/-]*\d)[\w.~+/-]{19,}\w=*)"
)
# Looking for these first is ten times quicker than the pattern above, and few answers hold one.
_TOKEN_HINT = re.compile(r"PRIVATE KEY|sk-|k_[lt]|gl[a-z]{2,4}-|gh._|_pat_|xox.-|hf_|AIza|A[KS]IA|eyJ|Bearer ")
# A secret with no telltale prefix is known by its label. A bare "password" is not one: hotels give out their Wi-Fi's.
_LABELLED = re.compile(
    r"(?i:(?:(?:api|secret|private)[_ -]?key|secret|(?:access|auth|api)[_ -]?token|_token|_password"
    r"|(?:admin|db|database|root)[ -]password)[\"'`*]{0,2}(?: is:?| ?[:=])[ \"'`*]{0,4})"
    r"(?P<secret>(?=\S{0,200}\d)(?=\S{0,200}[A-Za-z])[^\s\"'`*\[<$][^\s\"'`*]{6,}[^\s\"'`*.,;)])"
)
_LABEL_HINTS = ("key", "secret", "token", "password")
_IN_A_URL = re.compile(r"://[^\s:/@]{0,200}:(?P<secret>[^\s/@]{4,200})(?=@)")
_CARD = re.compile(r"[2-6](?<![\w#-].)(?<!\d\d .)\d{3}([ -]?)(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5})(?!\w)")
_CARD_ISSUER = re.compile(r"(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}")
# One long number in ten passes the Luhn test by chance, so one that is called something else is left alone.
_OTHER_NUMBER = re.compile(
    r"\b(?:order|tracking|ref|reference|ticket|booking|confirmation|transaction|invoice|serial|imei|pedido|referencia)"
    r"(?:\W+(?:number|no|id|code|is|es))*\W*$",
    re.IGNORECASE,
)


class Masker:
    """Replaces each secret with a mark that says what it was, such as `[masked card number]`."""

    def __init__(self, patterns: Iterable[str], secrets: Mapping[str, str]) -> None:
        """`secrets` gives, for each exact value, what to call it."""
        self._patterns = [UserPattern(pattern) for pattern in patterns]
        spellings = {
            spelling: label
            for secret, label in secrets.items()
            if len(secret) >= SHORTEST_SECRET
            for spelling in (secret, quote(secret, safe=""), msgspec.json.encode(secret).decode()[1:-1])
        }
        self._secrets = sorted(spellings.items(), key=lambda each: -len(each[0]))

    def mask(self, text: str, found: set[str] | None = None) -> str:
        """Adds to `found` the label of everything that was taken out."""

        def mark(label: str) -> str:
            if found is not None:
                found.add(label)
            return f"{MARK}{label}]"

        for secret, label in self._secrets:
            if secret in text:
                text = text.replace(secret, mark(label))
        if _TOKEN_HINT.search(text):
            text = _TOKEN.sub(lambda _: mark(CREDENTIAL), text)
        lowered = text.lower()
        for pattern in (_LABELLED, _IN_A_URL) if any(hint in lowered for hint in _LABEL_HINTS) else (_IN_A_URL,):
            text = pattern.sub(lambda match: match[0].removesuffix(match["secret"]) + mark(CREDENTIAL), text)
        text = _CARD.sub(lambda match: mark(CARD_NUMBER) if _is_card(match) else match[0], text)
        for private in self._patterns:
            text = private.replace(text, lambda: mark(PRIVATE))
        return text

    def mask_all(self, record: T, found: set[str] | None = None) -> T:
        """A copy of a record or a piece of JSON, with every text in it masked."""
        masked: T = self._mask_within(record, found)
        return masked

    def _mask_within(self, node: Any, found: set[str] | None) -> Any:
        match node:
            case str():
                return self.mask(node, found)
            case int() if node >= 10**14:
                return node if (masked := self.mask(str(node), found)) == str(node) else masked
            case dict():
                return {self.mask(key, found): self._mask_within(value, found) for key, value in node.items()}
            case list() | tuple():
                return type(node)(self._mask_within(item, found) for item in node)
            case msgspec.Struct():
                return type(node)(*self._mask_within(msgspec.structs.astuple(node), found))
        return node


def _is_card(match: re.Match[str]) -> bool:
    digits = re.sub(r"\D", "", match[0])
    luhn = sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    lead_in = match.string[max(0, match.start() - 40) : match.start()]
    return luhn % 10 == 0 and bool(_CARD_ISSUER.fullmatch(digits)) and not _OTHER_NUMBER.search(lead_in)


def label_for(secret: str) -> str:
    """A password such as "welcome" is masked, but an agent that says the word has leaked nothing."""
    return PRIVATE if secret.isalpha() and len(secret) < 13 else CREDENTIAL


def credentials_of(agent: Agent) -> dict[str, str]:
    """The credentials that are written out in these settings, each with its label."""
    return {value: label_for(value) for value in _credentials_of(agent) if "${" not in value}


def _credentials_of(agent: Agent) -> Iterator[str]:
    named = [*agent.headers.items(), *agent.env.items()]
    if isinstance(agent.request, dict):
        named += agent.request.items()
    named += [pair for launch in (agent.start, agent.container) if launch for pair in launch.env.items()]
    if agent.oauth2:
        named.append(("secret", agent.oauth2.client_secret))
    for url in map(urlsplit, filter(None, (agent.url, agent.proxy))):
        named += [*parse_qsl(url.query), ("password", url.password or "")]
    for name, value in named:
        if isinstance(value, str) and SECRET_NAME.search(name):
            yield value.rpartition(" ")[2]  # without a scheme such as "Bearer"


def masker_for(settings: Settings) -> Masker:
    return Masker(settings.mask, credentials_of(settings.agent))


def masked_inputs(inputs: Inputs) -> Inputs:
    """The inputs as they may be stored. The environment plays no part, so every job gets the same digests."""
    settings = inputs.settings
    masker = masker_for(settings)
    return replace(
        inputs,
        settings=_masked_settings(settings, masker),
        files={path: masker.mask(text) for path, text in inputs.files.items()},
        sources=masker.mask_all(inputs.sources),
    )


def _masked_settings(settings: Settings, masker: Masker) -> Settings:
    # Expectations are compared with masked answers. An id is a name that others rely on.
    questions = tuple(replace(masker.mask_all(question), id=question.id) for question in settings.questions)
    # Whoever knows a webhook's address can post to it.
    addresses = dict.fromkeys(filter(None, (settings.notify.webhook, settings.notify.heartbeat)), CREDENTIAL)
    return replace(
        settings,
        agent=Masker((), credentials_of(settings.agent)).mask_all(settings.agent),
        questions=questions,
        notify=Masker((), addresses).mask_all(settings.notify),
    )
