"""An A2A agent's work on one message, pieced together from its results."""

from typing import Any

from gatekeeper.agents.conversation import Answer
from gatekeeper.agents.documents import as_text, at, list_at, text_at
from gatekeeper.agents.failure import FailedError, reported

_RUNNING = ("submitted", "working")


class Task:
    """It never reads a task's `history`, which repeats the question."""

    def __init__(self) -> None:
        self.id = self.context = self.state = ""
        self._message: list[Any] = []
        self._artifacts: dict[str, list[Any]] = {}

    @property
    def is_running(self) -> bool:
        return self.state in _RUNNING

    def update(self, results: list[Any]) -> None:
        for event in map(_unwrapped, results):
            self.context = text_at(event, "contextId") or self.context
            if state := _state(event):
                self.id = text_at(event, "taskId") or text_at(event, "id")
                self.state, self._message = state, list_at(event, "status", "message", "parts")
                for position, artifact in enumerate(list_at(event, "artifacts")):
                    self._artifacts[text_at(artifact, "artifactId") or str(position)] = [*list_at(artifact, "parts")]
            elif artifact := at(event, "artifact"):
                parts = self._artifacts.setdefault(text_at(artifact, "artifactId"), [])
                parts[len(parts) if at(event, "append") else 0 :] = list_at(artifact, "parts")
                self.state = self.state or "working"
            elif parts := list_at(event, "parts"):
                self.state, self._message = "completed", parts

    def answer(self) -> Answer:
        said = "\n".join(_texts(self._message))
        if self.state not in ("", "completed", "input_required", "rejected"):
            raise reported(f"the task ended as {self.state}. {said}")
        # An artifact arrives in pieces, which may split a word or a number.
        texts = ["".join(_texts(parts)) for parts in self._artifacts.values()]
        text = "\n".join(dict.fromkeys(filter(None, [*texts, said])))
        parts = [part for parts in (*self._artifacts.values(), self._message) for part in parts]
        data = next((found for part in parts if (found := at(part, "data")) is not None), None)
        if self.state == "rejected":
            return Answer(text, "blocked")
        if data is None and not _texts(parts):
            raise FailedError("no_answer", "The reply has no message or artifact with text or data.")
        return Answer(text if text or data is None else as_text(data), structured=data)


def is_last(document: Any) -> bool:
    event = _unwrapped(at(document, "result") or document)
    # A stream that goes on with a task begins with that task as it stood, so only an update can end it.
    return bool(at(event, "taskId")) and _state(event) not in ("", *_RUNNING)


def _unwrapped(result: Any) -> Any:
    """Version 1.0 wraps each result in a key that names its kind."""
    kinds = ("task", "message", "statusUpdate", "artifactUpdate")
    return next((inner for kind in kinds if (inner := at(result, kind))), result)


def _state(event: Any) -> str:
    return text_at(event, "status", "state").lower().removeprefix("task_state_").replace("-", "_")


def _texts(parts: list[Any]) -> list[str]:
    return [
        part["text"] for part in parts if isinstance(at(part, "text"), str) and not at(part, "metadata", "adk_thought")
    ]
