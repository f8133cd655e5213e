"""The evidence folder: `inputs.json`, and `transcript.jsonl` with the run, its exchanges and a closing seal.

The seal shows damage, an edit or a cut. It is no signature: the job that probes holds no key.
"""

from pathlib import Path

import msgspec

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import MEGABYTE, decode_versioned, digest, pretty_json, read_limited, write_atomically
from gatekeeper.project.inputs import INPUTS_VERSION, Inputs
from gatekeeper.project.run_files import INPUTS, TRANSCRIPT
from gatekeeper.project.transcript.model import TRANSCRIPT_VERSION, Evidence, Exchange, Run

SIZE_LIMIT = 256 * MEGABYTE

RUN_AGAIN = "Make new evidence with: gatekeeper check"


def transcript_digest(evidence: Evidence) -> str:
    """What `sha256sum` gives for the transcript's file."""
    return digest(_transcript(evidence))


def write_evidence(folder: Path, evidence: Evidence) -> None:
    write_atomically(folder / INPUTS, pretty_json(evidence.inputs))
    write_atomically(folder / TRANSCRIPT, _transcript(evidence))


def read_evidence(folder: Path) -> Evidence:
    run, exchanges = _read_transcript(folder / TRANSCRIPT)
    path = folder / INPUTS
    inputs = decode_versioned(read_limited(path, SIZE_LIMIT, NoVerdictError), Inputs, version=INPUTS_VERSION, name=path)
    if inputs.digests() != run.inputs:
        raise NoVerdictError(f"Cannot trust {path}: it is not what the transcript was made with.", RUN_AGAIN)
    return Evidence(inputs, run, exchanges)


def _transcript(evidence: Evidence) -> bytes:
    lines = msgspec.json.Encoder().encode_lines([evidence.run, *evidence.exchanges])
    return lines + _seal(lines)


def _seal(lines: bytes) -> bytes:
    return msgspec.json.encode({"seal": digest(lines)}) + b"\n"


def _read_transcript(path: Path) -> tuple[Run, tuple[Exchange, ...]]:
    content = read_limited(path, SIZE_LIMIT, NoVerdictError)
    lines = content[: content.rfind(b"\n", 0, -1) + 1]
    if content[len(lines) :] != _seal(lines):
        raise NoVerdictError(f"Cannot trust {path}: it was edited or cut short after the run.", RUN_AGAIN)
    header, _, exchanges = lines.partition(b"\n")
    run = decode_versioned(header, Run, version=TRANSCRIPT_VERSION, name=path)
    try:
        return run, tuple(msgspec.json.Decoder(Exchange).decode_lines(exchanges))
    except (ValueError, RecursionError) as problem:
        raise NoVerdictError(f"Cannot read {path}: {problem}.", RUN_AGAIN) from problem
