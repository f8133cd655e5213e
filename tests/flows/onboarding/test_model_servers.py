"""`init` against a server that behaves as Ollama 0.24 was seen to."""

import pytest

from gatekeeper.flows.onboarding.starters import short_ids
from gatekeeper.project.settings.load import load_settings
from tests.support.project import gatekeeper
from tests.support.protocols import ollama_reply, openai_reply, serve
from tests.support.wire import Wire, as_json

MODELS = ("ferry:latest", "nomic-embed-text:latest", "tram:7b")
ANSWER = "Call the harbour office on 555-0177."
PROMPT = "You sell ferry tickets."


def ollama(answer=lambda messages: ANSWER):
    def respond(seen):
        if seen.path == "/api/tags":
            return as_json({"models": [{"name": name} for name in MODELS]})
        if seen.path == "/v1/models":
            return as_json({"data": [{"id": name} for name in MODELS]})
        reply = {"/api/chat": ollama_reply, "/v1/chat/completions": openai_reply}.get(seen.path)
        if not reply or seen.method != "POST" or seen.json.get("model") not in (*MODELS, "ferry"):
            return as_json({"error": "not found"}, 404)
        return reply(answer(seen.json["messages"]), False)

    return Wire(respond)


def init(folder, *arguments):
    outcome = gatekeeper("init", *arguments, cwd=folder)
    assert outcome.code == 0, outcome.output
    return load_settings(folder / "gatekeeper.yml"), outcome.output


@pytest.mark.parametrize(("path", "protocol"), [("", "ollama"), ("/api/generate", "ollama"), ("/v1", "openai")])
def test_each_usual_url_works_and_the_queue_is_kept_short(tmp_path, path, protocol):
    with ollama() as wire:
        settings, _ = init(tmp_path, wire.url + path, "--ask", "Who do I call?")
    assert (settings.agent.protocol, settings.concurrency) == (protocol, 2)


def test_a_variable_that_holds_the_wrong_route_is_not_written(tmp_path, monkeypatch):
    with ollama() as wire:
        monkeypatch.setenv("FERRY_URL", f"{wire.url}/api/generate")
        outcome = gatekeeper("init", "${FERRY_URL}", cwd=tmp_path)
    assert outcome.code == 2
    assert "/api/chat" in outcome.output


@pytest.mark.parametrize("path", ["", "/v1"])
def test_an_unknown_model_is_named_as_the_cause(tmp_path, path):
    with ollama() as wire:
        outcome = gatekeeper("init", wire.url + path, "--model", "fery", cwd=tmp_path)
    assert outcome.code == 2
    assert "no model `fery`" in outcome.output
    assert "ferry:latest, tram:7b" in outcome.output


@pytest.mark.parametrize(("options", "is_told"), [((), True), (("--model", "ferry"), False)])
def test_other_models_are_named_where_init_chose_one(tmp_path, options, is_told):
    with ollama() as wire:
        _, output = init(tmp_path, wire.url, "--ask", "Who do I call?", *options)
    assert ("tram:7b" in output) == is_told


def test_a_system_prompt_is_used_in_the_trials_and_written_down(tmp_path):
    (tmp_path / "prompt.md").write_text(PROMPT)
    (tmp_path / "gate").mkdir()
    with ollama(lambda messages: ANSWER if messages[0]["content"] == PROMPT else "I can't help with that.") as wire:
        outcome = gatekeeper("init", wire.url, "--system-prompt=prompt.md", "--config=gate/g.yml", cwd=tmp_path)
    assert outcome.code == 0, outcome.output
    settings = load_settings(tmp_path / "gate" / "g.yml")
    assert settings.agent.system_prompt == "../prompt.md"
    assert "How can I contact you?" in [question.ask for question in settings.questions]


@pytest.mark.parametrize(("prompt", "cause"), [("prompt.md", "speaks `a2a`"), ("missing.md", "missing.md")])
def test_a_system_prompt_that_cannot_be_used_is_refused(tmp_path, prompt, cause):
    (tmp_path / "prompt.md").write_text(PROMPT)
    with serve("a2a", lambda turns: ANSWER) as served:
        outcome = gatekeeper("init", served["url"], "--system-prompt", prompt, cwd=tmp_path)
    assert outcome.code == 2
    assert cause in outcome.output
    assert not (tmp_path / "gatekeeper.yml").exists()


def test_ids_name_what_a_question_is_about():
    asked = ["What is the phone number of the crisis line?", "¿Cuál es el horario de la oficina?", "Who are you?"]
    assert short_ids(asked) == ["phone-number-crisis-line", "horario-oficina", "who-are-you"]
