"""How much an agent may say in one run. Each reply is within its limit, but thousands of them could fill the memory."""

from msgspec.json import encode

from gatekeeper.core.files import MEGABYTE
from gatekeeper.project.transcript.model import Reply

# Leaves room, within the limit on a transcript, for the questions and the JSON around them.
MOST_CHARACTERS = 200 * MEGABYTE
# Judging takes about a hundred times an answer's size in memory. A repeated answer is judged once.
LONG_ANSWER = 100_000
LONG_REPLIES_WORTH = 3


class Volume:
    def __init__(self, max_reply_bytes: int) -> None:
        self._room_for_long = LONG_REPLIES_WORTH * max_reply_bytes
        self._characters = 0
        self._long: set[str] = set()

    def excess_with(self, reply: Reply) -> str | None:
        """Counts the reply, and says which limit that breaks."""
        return next(filter(None, map(self._excess_with_turn, reply.each_turn)), None)

    def _excess_with_turn(self, reply: Reply) -> str | None:
        self._characters += len(reply.text) + sum(map(len, reply.passages)) + len(encode(reply.calls))
        if self._characters > MOST_CHARACTERS:
            return f"the replies came to over {MOST_CHARACTERS // MEGABYTE} MB, more than a transcript may hold"
        if len(reply.text) > LONG_ANSWER:
            self._long.add(reply.text)
            if sum(map(len, self._long)) > self._room_for_long:
                return (
                    f"the answers of over {LONG_ANSWER:,} characters came to more than "
                    f"{LONG_REPLIES_WORTH} times `agent.max_reply_bytes`"
                )
        return None
