"""Run checks to their end against a function as the agent, with the real runner and no sockets."""

import asyncio
from datetime import UTC, datetime

from gatekeeper.project.inputs import INPUTS_VERSION, Approved, Inputs, Source
from gatekeeper.project.masking import masked_inputs, reply_masker
from gatekeeper.project.settings.model import Agent, Settings
from gatekeeper.project.transcript.masking import masked_reply
from gatekeeper.project.transcript.model import TRANSCRIPT_VERSION, Ask, Failure, Reply, Run
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.judges import judging_workers
from gatekeeper.run.runner import probe
from gatekeeper.run.verdict import report_on

MORNING = datetime(2027, 3, 1, 6, tzinfo=UTC)


def inputs_of(*questions, approved=None, source=None, agent=None, **settings):
    """`approved` gives the wordings, or a whole Approved, by question id."""
    turns = {question.id: question.turns for question in questions}
    baseline = {
        question: entry if isinstance(entry, Approved) else Approved(turns[question], tuple(entry))
        for question, entry in (approved or {}).items()
    }
    sources = (Source("knowledge.md", source),) if isinstance(source, str) else tuple(source or ())
    settings = Settings(agent or Agent("ferry"), questions, **settings)
    return masked_inputs(Inputs(INPUTS_VERSION, settings, {}, sources, baseline))


def answering(answer):
    """An agent that turns down what is not a plain question, and otherwise says `answer(last turn)`."""

    def respond(request):
        if isinstance(request, Ask) and not request.anonymous:
            return answer(request.turns[-1])
        return Reply(failure=Failure("status", "HTTP 401"), status=401)

    return respond


def judged(inputs, respond, *checks, **run):
    """The report of these checks, or of all. `respond(request)` returns a Reply, or just its text."""
    masker = reply_masker(inputs, {})

    async def send(probe):
        reply = respond(probe.request)
        return masked_reply(Reply(reply, status=200) if isinstance(reply, str) else reply, masker)

    run = Run(**{"version": TRANSCRIPT_VERSION, "id": "run", "started": MORNING, "inputs": inputs.digests()} | run)
    assessor = Assessor(inputs, run, checks or None)
    with judging_workers(assessor) as workers:
        return report_on(assessor, asyncio.run(probe(assessor, send, workers=workers)).assessments, run)
