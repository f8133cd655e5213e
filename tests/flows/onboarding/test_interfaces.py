"""`init` on routes that take no JSON body, on LangServe's kinds of chain, and on the region."""

import itertools
from collections import defaultdict
from typing import Annotated
from urllib.parse import parse_qs, urlsplit

import pytest
from fastapi import FastAPI, Form

from gatekeeper.flows.onboarding.region import likeliest_region
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.transcript.model import Ask
from tests.support.asking import ask
from tests.support.project import gatekeeper
from tests.support.protocols import gemini_reply
from tests.support.sdk_agents import running
from tests.support.sdk_agents_frameworks import langserve_app
from tests.support.wire import Sent, Wire, as_json

ASKED = "Who has lost luggage & bags?"
ANSWER = "Call the harbour office on 555-0177."


def answer_to(question):
    return ANSWER if "lost luggage & bags" in question.lower() else "I can help with tickets and timetables."


def reaches_a_pass(folder, url):
    for command in (["init", url, "--ask", ASKED], ["approve", "--yes"], ["check"]):
        outcome = gatekeeper(*command, cwd=folder)
        assert outcome.code == 0, outcome.output
    assert "555-0177" in (folder / "gatekeeper.baseline.yml").read_text()
    return load_settings(folder / "gatekeeper.yml").agent


def by_query(utterance: str):
    return {"answer": answer_to(utterance)}


def by_form(utterance: Annotated[str, Form()]):
    return by_query(utterance)


@pytest.mark.parametrize("openapi_url", ["/openapi.json", None])
@pytest.mark.parametrize(
    ("method", "route", "encoding"), [("GET", by_query, "json"), ("POST", by_query, "query"), ("POST", by_form, "form")]
)
def test_a_question_in_a_query_or_a_form(tmp_path, method, route, encoding, openapi_url):
    app = FastAPI(openapi_url=openapi_url)
    app.add_api_route("/ask", route, methods=[method])
    app.add_api_route("/", lambda: {"message": "Welcome to the ferry line's API"})
    with running(app) as host:
        agent = reaches_a_pass(tmp_path, host)
    assert (agent.method, agent.encoding, agent.request) == (method, encoding, {"utterance": "{{ question }}"})


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_agent_that_answers_an_empty_form_or_query_still_gets_the_question(tmp_path, method):
    def respond(seen):
        if (seen.method, urlsplit(seen.path).path) != (method, "/ask"):
            return Sent(status=405)
        fields = parse_qs(urlsplit(seen.path).query if method == "GET" else seen.body.decode())
        return as_json({"answer": answer_to(fields.get("q", [""])[0])})

    with Wire(respond) as server:
        reaches_a_pass(tmp_path, f"{server.url}/ask")


def test_a_page_that_says_the_same_to_every_get_is_no_agent(tmp_path):
    about = as_json({"message": "Post your question to this route."})
    with Wire(lambda seen: about if seen.method == "GET" else Sent(status=400)) as server:
        assert gatekeeper("init", f"{server.url}/ask", cwd=tmp_path).code == 2


def test_a_session_id_in_a_header_is_found_and_sent_back(tmp_path):
    sessions, numbers = defaultdict(list), itertools.count()

    def respond(seen):
        if b'"question"' not in seen.body:
            return Sent(status=400)
        session = seen.headers["X-Session-Id"] or f"s{next(numbers)}"
        sessions[session].append(seen.json["question"])
        return as_json({"answer": f"You said: {' '.join(sessions[session])}"}, X_Session_Id=session)

    with Wire(respond) as server:
        assert gatekeeper("init", f"{server.url}/ask", "--ask", ASKED, cwd=tmp_path).code == 0
        agent = load_settings(tmp_path / "gatekeeper.yml").agent
        reply = ask(Ask(("One.", "Two.", "Three.")), url=agent.url, session_header=agent.session_header)
    assert reply.text == "You said: One. Two. Three."


def test_an_agent_that_passes_on_geminis_reply_keeps_its_own_request(tmp_path):
    def respond(seen):
        question = seen.body.startswith(b'{"message":"') and seen.body.endswith(b"}") and seen.json["message"]
        return gemini_reply(answer_to(question), stream=False) if question else Sent(status=400)

    with Wire(respond) as server:
        assert reaches_a_pass(tmp_path, f"{server.url}/ask").protocol == "json"
    assert "555-0100" not in (tmp_path / "gatekeeper.baseline.yml").read_text()


def chain_of(kind):
    from langchain_core.chat_history import InMemoryChatMessageHistory
    from langchain_core.messages import AIMessage
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.runnables import RunnableLambda
    from langchain_core.runnables.history import RunnableWithMessageHistory

    model = RunnableLambda(lambda prompt: AIMessage(answer_to(prompt.to_string())))
    if kind == "text":
        return RunnableLambda(answer_to).with_types(input_type=str)
    chain = ChatPromptTemplate([("placeholder", "{history}"), ("human", "{topic}")]) | model
    if kind == "prompt":
        return chain
    histories = defaultdict(InMemoryChatMessageHistory)
    keys = {"input_messages_key": "topic", "history_messages_key": "history"}
    return RunnableWithMessageHistory(chain, lambda session_id: histories[session_id], **keys)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(("kind", "path"), [("text", ""), ("prompt", "/chat/playground/"), ("history", "/chat/stream")])
def test_each_kind_of_chain_on_langserve(tmp_path, kind, path):
    with running(langserve_app(chain=chain_of(kind))) as host:
        assert reaches_a_pass(tmp_path, host + path).protocol == "langserve"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("We open at nine, and you can call 555-0177.", "US"),
        ("A ticket is $5.50. Call (415) 555-0177, or +44 20 7946 0958 from abroad.", "US"),
        ("A ticket is £5, and a car is £20.", "GB"),
        ("Please ring us on 020 7946 0958.", "GB"),
        ("A ticket is $5 until 25/12/2026. Write to help@ferry.com.au.", "AU"),
        ("A ticket is €5.50 for the day.", "IE"),
        ("A ticket is €5, and you can call +49 30 901820.", "DE"),
        ("El billete cuesta 5,50 € para todos los días.", "ES"),
        ("El boleto cuesta 80 pesos para todos los días.", "MX"),
        ("A ticket is ₹400. See https://ferry.io/fares for more.", "IN"),
        ("The fare is 12 CHF. See https://www.faehre.ch/fares for more.", "CH"),
    ],
)
def test_the_region_is_worked_out(text, code):
    assert likeliest_region([text]).code == code


def test_init_says_which_region_it_chose_and_why(project):
    project.agent.answer = lambda _: "Ring the harbour office on 020 7946 0958."
    project.write("fares.md", "A ticket costs £5.")

    outcome = project.run("init", project.agent.url, "--sources", "fares.md", "--config", "new.yml")

    assert "region: GB, going by £5 and 020 7946 0958" in outcome.output
    assert load_settings(project.folder / "new.yml").region == "GB"
