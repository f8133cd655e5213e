"""Forked copies of this process, to judge questions on several cores.

A copy starts with all that was read so far, so only small requests and results cross the pipes. It needs no cleaning
up, and is killed when the work ends or breaks off.
"""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Any, Generic, NoReturn, TypeVar

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.interrupts import uninterrupted

T = TypeVar("T")
Result = TypeVar("Result")
# Given the worker's place among the workers and the requests as they come, it gives the results.
Work = Callable[[int, Iterator[Any]], Iterable[Result]]

# Each takes memory, and a container may see many more cores than it is allowed to use.
MOST_WORKERS = 4
_LENGTH_BYTES = 8


def usable_cores() -> int:
    """One where a fork is not safe: macOS's libraries forbid it, and another thread may hold a lock just then."""
    if sys.platform != "linux" or len([*Path("/proc/self/task").glob("*")]) != 1:
        return 1
    return min(len(os.sched_getaffinity(0)), MOST_WORKERS)


def spread(work: Callable[[T], Result], items: Sequence[T], count: int) -> list[Result]:
    """`list(map(work, items))`, worked out by `count` workers, or here if there are none."""
    with forked(lambda place, _: map(work, items[place::count]), count) as workers:
        return [workers[place % count].receive() if workers else work(item) for place, item in enumerate(items)]


@contextmanager
def forked(work: Work[Result], count: int) -> Iterator[list["Worker[Result]"]]:
    """`count` workers, or none if the system refuses one."""
    with ExitStack() as ending:
        workers: list[Worker[Result]] = []
        try:
            # Ctrl-C reaches every process of the terminal, and only this one should act on it.
            with uninterrupted(children_too=True):
                for _ in range(count):
                    workers.append(Worker(work, workers, ending))
        except OSError:
            workers = []
            ending.close()
        yield workers


class Worker(Generic[Result]):
    """`requests` takes what `packed` gives, and `results` is readable when there is something to `receive`."""

    def __init__(self, work: Work[Result], earlier: Sequence["Worker[Result]"], ending: ExitStack) -> None:
        with ExitStack() as far_ends:
            requests, self.requests = _pipe(far_ends, ending)
            self.results, results = _pipe(ending, far_ends)
            if process := os.fork():
                ending.callback(_kill, process)
            else:
                near_ends = [end for each in (*earlier, self) for end in (each.requests, each.results)]
                _serve(lambda: work(len(earlier), _each_in(requests)), results, near_ends)

    def receive(self) -> Result:
        """The next result. An error in the work is raised here."""
        try:
            result: Result | Exception = _unpacked(self.results)
        except EOFError:
            raise NoVerdictError(
                "A process that was judging answers has ended early.", "See whether the machine ran out of memory."
            ) from None
        if isinstance(result, Exception):
            raise result
        return result


def packed(message: object) -> bytes:
    content = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(content).to_bytes(_LENGTH_BYTES) + content


def _serve(results: Callable[[], Iterable[object]], pipe: FileIO, not_its_own: Iterable[FileIO]) -> NoReturn:
    """It leaves by `os._exit`, or it would go on to do the rest of its parent's work."""
    try:
        # With these closed, its pipes break and end it if the parent is killed.
        for end in not_its_own:
            end.close()
        # A search for garbage among the parent's objects would copy the memory that holds them.
        gc.freeze()
        for result in results():
            _write(pipe, packed(result))
    except Exception as problem:
        from traceback import format_exc

        problem.add_note(format_exc())
        _write(pipe, packed(problem))
    finally:
        os._exit(0)


def _each_in(pipe: FileIO) -> Iterator[Any]:
    with suppress(EOFError):
        while True:
            yield _unpacked(pipe)


def _unpacked(pipe: FileIO) -> Any:
    return pickle.loads(_read(pipe, int.from_bytes(_read(pipe, _LENGTH_BYTES))))


def _read(pipe: FileIO, size: int) -> bytearray:
    """With no buffer, so that what is not yet read stays in the pipe, where an event loop sees it."""
    content = bytearray()
    while len(content) < size:
        if not (part := pipe.read(size - len(content))):
            raise EOFError
        content += part
    return content


def _write(pipe: FileIO, content: bytes) -> None:
    while content:
        content = content[pipe.write(content) :]


def _pipe(closing_reader: ExitStack, closing_writer: ExitStack) -> tuple[FileIO, FileIO]:
    reading, writing = os.pipe()
    return closing_reader.enter_context(FileIO(reading, "r")), closing_writer.enter_context(FileIO(writing, "w"))


def _kill(process: int) -> None:
    # A program that calls the API may collect its children by itself.
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
