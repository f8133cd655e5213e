"""The questions that users asked, each counted once however often a log repeats it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from gatekeeper.facts.language import fold
from gatekeeper.flows.logs.entries import LogEntry
from gatekeeper.flows.logs.similarity import content_words

# A question, after the earlier turns that it needs.
Turns = tuple[str, ...]

# A longer turn is a pasted document, or a prompt that the agent's own code wrote.
LONGEST_TURN = 2000
_MOST_TURNS = 6

_SMALL_TALK = re.compile(
    r"(?:\W*+\b(?:hi|hello|hey|there|good (?:morning|afternoon|evening|day)|how are you|thanks?|you|so|very|much|for|"
    r"your|the|help|please|ok|okay|yes|no|great|bye|goodbye|hola|buen[oa]s|dias|tardes|noches|gracias|si|vale|adios)\b)*+\W*"
)
_REQUEST = re.compile(
    r"[?¿？؟]|^(?:how|what|when|where|why|which|who|can|could|do|does|is|are|tell me|como|cuando|donde|cuanto)\b"
    r"|\b(?:i(?:'d| would)? (?:also |still )?(?:like|want|need) (?:to|a|an|my|help)|quiero|quisiera|necesito)\b"
)
# Words that point back at something said before.
_REFERS_BACK = re.compile(
    r"^\W*(?:and|but|so|then|or|yes|yeah|no|sure|ok|okay|alright|actually|y|pero|si|entonces)\b"
    r"|\b(?:it|its|that|this|these|those|they|them|one|ones|instead|too|else|other|another|same|then|there\W*$|options?|"
    r"(?:what|how) about|eso|esto|ese|esa|tambien)\b"
)


def questions_in(entries: Iterable[LogEntry]) -> Counter[Turns]:
    return Counter(question for turns, first_new in _conversations(entries) for question in _asked(turns, first_new))


def _conversations(entries: Iterable[LogEntry]) -> Iterator[tuple[Turns, int]]:
    """The user's turns in each, and the first of them that no other conversation holds."""
    sessions: defaultdict[str, list[LogEntry]] = defaultdict(list)
    for entry in _one_for_each_trace(entries):
        sessions[entry.origin.session].append(entry)
    unnamed = sessions.pop("", [])
    for session in sessions.values():
        yield _joined(sorted(session, key=lambda entry: entry.origin.time)), 0
    not_extended = Counter(entry.fingerprint for entry in unnamed)
    for entry in unnamed:
        earlier = next((each for each in entry.earlier_fingerprints if not_extended[each] > 0), None)
        if earlier is None:
            yield entry.turns, 0
        elif not entry.is_tool_step:
            not_extended[earlier] -= 1
            yield entry.turns, len(entry.turns) - 1


def _one_for_each_trace(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """The outermost and earliest step has the user's own words. A later one counts if it only adds turns to them."""
    traces: defaultdict[str, list[LogEntry]] = defaultdict(list)
    for entry in entries:
        if entry.origin.trace:
            traces[entry.origin.trace].append(entry)
        else:
            yield entry
    for steps in traces.values():
        chosen, *others = sorted(steps, key=lambda step: (step.origin.is_inner, step.origin.time))
        for step in others:
            if len(step.turns) > len(chosen.turns) and _starts_with(step.turns, chosen.turns):
                chosen = step
        session = next(filter(None, (step.origin.session for step in steps)), "")
        yield chosen._replace(origin=chosen.origin._replace(session=session))


def _joined(session: list[LogEntry]) -> Turns:
    """A record holds the newest turn alone, all turns so far, or the last few."""
    turns: list[str] = []
    for entry in session:
        if _starts_with(entry.turns, turns):
            turns = list(entry.turns)
        elif not entry.is_tool_step:
            turns += entry.turns[-1:] if entry.turns[0] in turns[-len(entry.turns) :] else entry.turns
    return tuple(turns)


def _starts_with(turns: Turns | list[str], start: Turns | list[str]) -> bool:
    return tuple(turns[: len(start)]) == tuple(start)


def _asked(turns: Turns, first_new: int) -> Iterator[Turns]:
    """The first turn that says anything is a question. A later one is only if it asks for something."""
    opening = None
    for position, turn in enumerate(turns):
        text = fold(turn[:LONGEST_TURN]).replace("’", "'")
        if (opening is not None and not _REQUEST.search(text)) or _SMALL_TALK.fullmatch(text):
            continue
        if opening is None or _stands_alone(text):
            opening = position
        if position >= first_new and position - opening < _MOST_TURNS:
            yield turns[opening : position + 1]


def _stands_alone(text: str) -> bool:
    """A turn that opens with a statement is a reply to the agent, whatever it goes on to ask."""
    first_sentence = text.partition(". ")[0]
    return bool(_REQUEST.search(first_sentence)) and not _REFERS_BACK.search(text) and len(content_words(text)) > 1
