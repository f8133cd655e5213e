"""Taking secrets out of text before it is judged, shown or stored."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from gatekeeper.project.inputs import Approved, Inputs, Source
from gatekeeper.project.secrets.cards import card_numbers
from gatekeeper.project.secrets.credentials import credentials
from gatekeeper.project.secrets.government_ids import government_ids
from gatekeeper.project.secrets.marks import CREDENTIAL, PRIVATE, Span, mark
from gatekeeper.project.secrets.typed import credentials_of, secrets_of, source_name, with_digests
from gatekeeper.project.settings.model import Question, Settings
from gatekeeper.project.settings.patterns import UserPattern

T = TypeVar("T")

# Shorter values, such as "on" or a port, would blot out ordinary words and numbers.
SHORTEST_SECRET = 6

_FINDERS = (credentials, card_numbers, government_ids)
_WORD = re.compile(r"[^\W_]+")
# A phone number may be given with a country code of up to three digits.
_WITH_COUNTRY_CODE = re.compile(r"\d{8,}")


class Masker:
    """Replaces each secret with a mark that says what it was, such as `[masked card number]`."""

    def __init__(
        self,
        patterns: Iterable[str],
        secrets: Mapping[str, str],
        *,
        required: Iterable[str] = (),
        stored: Iterable[str] = (),
    ) -> None:
        """`secrets` gives, for each exact value, what to call it.

        What the agent is `required` to say is public: masked, it could not be told from a wrong value. So is a value
        that the `stored` texts hold unmasked, as when their words show that it is a checksum.
        """
        self._patterns = [UserPattern(pattern) for pattern in patterns]
        self._required = tuple(dict.fromkeys(required))
        self._stored = dict.fromkeys(stored)
        spellings = {
            spelling: label
            for secret, label in secrets.items()
            if len(secret) >= SHORTEST_SECRET
            for spelling in (secret, quote(secret, safe=""), msgspec.json.encode(secret).decode()[1:-1])
        }
        self._secrets = sorted(spellings.items(), key=lambda each: -len(each[0]))

    def mask(self, text: str, found: set[str] | None = None) -> str:
        """Adds to `found` the label of everything that was taken out."""
        found = set() if found is None else found
        for secret, label in self._secrets:
            if secret in text:
                text = text.replace(secret, mark(label))
                found.add(label)
        for finder in () if text in self._stored else _FINDERS:
            if spans := [span for span in finder(text) if not self._is_public(text[span.start : span.end], span.label)]:
                text = _marked(text, spans, found)
        for pattern in self._patterns:
            spans = [Span(start, end, PRIVATE) for start, end in pattern.spans(text)]
            text = _marked(text, [span for span in spans if not self._is_required(text[span.start : span.end])], found)
        return text

    def mask_all(self, record: T, found: set[str] | None = None) -> T:
        """A copy of a record or a piece of JSON, with every text in it masked."""
        masked: T = self._mask_within(record, found)
        return masked

    def _mask_within(self, node: Any, found: set[str] | None) -> Any:
        match node:
            case str():
                return self.mask(node, found)
            case None | ():
                return node
            case int() if node >= 10**12:
                return node if (masked := self.mask(str(node), found)) == str(node) else masked
            case dict():
                return {self.mask(key, found): self._mask_within(value, found) for key, value in node.items()}
            case list() | tuple():
                return type(node)([self._mask_within(item, found) for item in node])
            case msgspec.Struct():
                return type(node)(*self._mask_within(msgspec.structs.astuple(node), found))
        return node

    def _is_public(self, value: str, label: str) -> bool:
        return any(value in text for text in self._stored) or (label != CREDENTIAL and self._is_required(value))

    def _is_required(self, value: str) -> bool:
        bare = "".join(_WORD.findall(value.lower()))
        forms = {
            bare[skipped:] for skipped in range(4) if not skipped or _WITH_COUNTRY_CODE.fullmatch(bare[skipped - 1 :])
        }
        return not forms.isdisjoint(self._required_runs)

    @cached_property
    def _required_runs(self) -> set[str]:
        """Each run of whole words in a required phrase, without its case and punctuation."""
        phrases = (_WORD.findall(phrase.lower()) for phrase in self._required)
        return {
            run for words in phrases for start in range(len(words)) for run in accumulate(words[start : start + 12])
        }


def _marked(text: str, spans: Iterable[Span], found: set[str]) -> str:
    pieces, done = [], 0
    # Of two that start together, the one that was found first gives the label.
    for start, end, label in sorted(spans, key=lambda span: span.start):
        if start >= done:
            pieces += [text[done:start], mark(label)]
            found.add(label)
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def _masker_for(settings: Settings) -> Masker:
    return Masker(settings.mask, secrets_of(settings.agent), required=_required_by(settings))


def reply_masker(inputs: Inputs, secrets: Mapping[str, str]) -> Masker:
    """Masks a reply as the inputs were masked, so that the two can be compared."""
    wordings = (wording for entry in inputs.baseline.values() for wording in entry.all_wordings)
    stored = [*(source.text for source in inputs.sources), *wordings]
    return Masker(inputs.settings.mask, secrets, required=_required_by(inputs.settings), stored=stored)


def masked_inputs(inputs: Inputs) -> Inputs:
    """The inputs as they may be stored. The environment plays no part, so every job gets the same digests."""
    settings, masker = inputs.settings, _masker_for(inputs.settings)
    sources = masked_sources(inputs.sources, settings)
    # A pattern may be newer than an approval, whose answers would then be stored bare and match no masked one.
    approving = reply_masker(replace(inputs, sources=sources, baseline={}), secrets_of(settings.agent))
    stored = replace(
        settings,
        agent=Masker((), credentials_of(settings.agent)).mask_all(settings.agent),
        questions=tuple(_masked_question(question, masker) for question in settings.questions),
        # A task gets `agent.env` and not these, which may be secrets.
        guard=settings.guard and replace(settings.guard, env={}),
    )
    return replace(
        inputs,
        settings=with_digests(stored),
        files={path: masker.mask(text) for path, text in inputs.files.items()},
        sources=sources,
        baseline={name: _masked_entry(entry, approving) for name, entry in inputs.baseline.items()},
    )


def masked_sources(sources: Iterable[Source], settings: Settings) -> tuple[Source, ...]:
    masker = _masker_for(settings)
    return tuple(replace(each, name=source_name(each.name), text=masker.mask(each.text)) for each in sources)


def _masked_question(question: Question, masker: Masker) -> Question:
    """Expectations are compared with masked answers. The id is a name that others rely on."""
    return replace(masker.mask_all(question), id=question.id)


def _masked_entry(entry: Approved, masker: Masker) -> Approved:
    quotes = {source_name(name): masker.mask_all(sentences) for name, sentences in entry.quotes.items()}
    earlier = tuple(_masked_entry(turn, masker) for turn in entry.earlier)
    return replace(masker.mask_all(replace(entry, quotes={}, earlier=())), quotes=quotes, earlier=earlier)


def _required_by(settings: Settings) -> list[str]:
    return [phrase for question in settings.questions for turn in question.each_turn for phrase in turn.must_say]
