"""Questions drafted from the headings and facts of the agent's documents."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from gatekeeper.facts.plain import plain_text
from gatekeeper.facts.reader import Reader, Reading
from gatekeeper.facts.value import Kind, Value
from gatekeeper.project.inputs import Source

MOST_DRAFTS = 12
_LONGEST_TOPIC_WORDS = 8
_LONGEST_SECTION = 5000

_HEADING = re.compile(
    r"^(?:#{1,6} (.+)|\*\*([^*\n]+)\*\*:?|(?:Q: *)?([^\n.#]{8,150}\?)|(.+)\n[=-]{3,}) *$", re.MULTILINE
)
# What a line is about stands before its colon, or before its verb.
_SUBJECT = re.compile(r"([^:]{3,80}?)(?:: | (?:is|are|costs?|takes?|opens?|closes?|lasts?|starts?|runs?|has|have) )")
_PRONOUNS = {"it", "this", "that", "they", "there", "we", "you", "these", "if", "when", "note"}
# A section that instructs the agent is nothing that a user asks about.
_INSTRUCTIONS = re.compile(r"\b(assistant|bot|instructions|tone|persona|table of contents)\b", re.IGNORECASE)
_ASKING_FOR = {
    Kind.PHONE: "What is the phone number for {}?",
    Kind.EMAIL: "What is the email address for {}?",
    Kind.MONEY: "What is the cost of {}?",
}
_NOT_FACTS = (Kind.NAME, Kind.ORDINAL)


class Draft(NamedTuple):
    ask: str
    # What the documents say on the matter.
    values: tuple[Value, ...] = ()


def drafts_from(sources: Iterable[Source], reader: Reader) -> list[Draft]:
    """The documents take turns, so that a long one does not crowd out the others."""
    each = (islice(_drafts(source.text, reader), MOST_DRAFTS) for source in sources)
    in_turn = filter(None, chain.from_iterable(zip_longest(*each)))
    distinct: dict[str, Draft] = {}
    for draft in in_turn:
        distinct.setdefault(draft.ask.lower(), draft)
        if len(distinct) == MOST_DRAFTS:
            break
    return list(distinct.values())


def _drafts(text: str, reader: Reader) -> Iterator[Draft]:
    """A question for each heading. Text with no heading of its own, or only a title, gets one for each fact."""
    headings = list(_HEADING.finditer(text))
    starts = [heading.start() for heading in headings] + [len(text)]
    yield from _about_facts(reader.read(text[: min(starts[0], _LONGEST_SECTION)]), reader)
    for heading, end in zip(headings, starts[1:], strict=True):
        title = plain_text(next(filter(None, heading.groups()))).strip(" :#").removeprefix("Q: ")
        body = reader.read(text[heading.end() : end][:_LONGEST_SECTION])
        if title.endswith("?"):
            yield Draft(title, _facts(body))
        elif heading is headings[0] and (len(headings) == 1 or heading[0].startswith("# ")):
            yield from _about_facts(body, reader)
        elif body.text and _is_topic(title):
            yield Draft(_question(title, body), _facts(body))


def _about_facts(body: Reading, reader: Reader) -> Iterator[Draft]:
    for sentence in body.sentences:
        reading = reader.read(sentence.text)
        subject = _SUBJECT.match(sentence.text)
        if subject and (facts := _facts(reading)) and facts[0].start >= subject.end(1) and _is_topic(subject[1]):
            yield Draft(_question(subject[1], reading), facts)


def _question(topic: str, body: Reading) -> str:
    # A capital that only starts the line goes; one that belongs to a name or an acronym stays.
    if topic[1:] == topic[1:].lower():
        topic = topic.lower()
    topic = re.sub(r"^our\b", "your", topic, flags=re.IGNORECASE)
    if body.language == "es":
        return f"¿Qué me puedes decir sobre {topic}?"
    kinds = {value.kind for value in _facts(body)}
    names_the_kind = re.search(r"phone|number|mail|address|contact|cost|pric|fee|charge|rate|fare", topic.lower())
    pattern = _ASKING_FOR.get(kinds.pop()) if len(kinds) == 1 and not names_the_kind else None
    return (pattern or "What can you tell me about {}?").format(topic)


def _is_topic(text: str) -> bool:
    words = text.lower().split()
    return 0 < len(words) <= _LONGEST_TOPIC_WORDS and words[0] not in _PRONOUNS and not _INSTRUCTIONS.search(text)


def _facts(reading: Reading) -> tuple[Value, ...]:
    return tuple(value for value in reading.values if value.kind not in _NOT_FACTS)
