"""What reading a file gives."""

from typing import NamedTuple

# In the place of a part's name, it stands for the whole file.
_WHOLE = ""


class Document(NamedTuple):
    # Markdown.
    text: str
    # By reason, the parts that could not be read, such as "page 3".
    left_out: dict[str, list[str]] = {}

    @classmethod
    def unread(cls, reason: str) -> "Document":
        return cls("", {reason: [_WHOLE]})

    @property
    def is_left_out(self) -> bool:
        return [_WHOLE] in self.left_out.values()


class UnreadableError(Exception):
    """The cause follows the file's name in a sentence: "Cannot read fees.xlsx: it has a password"."""

    def __init__(self, cause: str, next_step: str = "") -> None:
        super().__init__(cause)
        self.next_step = next_step
