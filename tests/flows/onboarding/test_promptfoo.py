import pytest

from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.model import Question
from tests.support.documents import workbook

HTTP = """
providers:
  - id: https
    config:
      url: URL
      headers: {Content-Type: application/json, X-Tenant: north}
      body: {question: '{{prompt}}', top_k: 3}
      transformResponse: json.answer
      maxRetries: 2
prompts: ['{{query}}']
"""
TESTS = """
defaultTest:
  assert: [{type: not-icontains, value: calorie}]
assertionTemplates:
  quick: {type: latency, threshold: 20000}
tests:
  - description: Lost luggage
    vars: {query: Who has my bag?, number: 555-0177}
    assert:
      - {type: contains, value: '{{number}}'}
      - {type: llm-rubric, value: Is polite}
      - {type: contains-any, value: [a, b]}
      - $ref: '#/assertionTemplates/quick'
"""


@pytest.fixture
def imported(project):
    def imported(text, *arguments, **files):
        for name, content in files.items():
            (project.folder / name.replace("_", ".")).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        project.write("promptfooconfig.yaml", text.replace("URL", project.agent.url))
        outcome = project.run("init", "--from", "promptfooconfig.yaml", *arguments)
        return outcome, load_settings(project.folder / "gatekeeper.yml") if outcome.code == 0 else None

    (project.folder / "gatekeeper.yml").unlink()
    return imported


def test_the_target_and_fixed_assertions_carry_over_and_the_rest_is_listed(project, imported):
    outcome, settings = imported(HTTP + TESTS)

    assert project.agent.asked == []
    assert (settings.agent.request, settings.agent.answer) == ({"question": "{{ question }}", "top_k": 3}, "$.answer")
    assert settings.agent.headers == {"X-Tenant": "north"}
    assert settings.questions == (
        Question(
            "lost-luggage", "Who has my bag?", must_say=("555-0177",), must_not_say=("calorie",), response_time=20
        ),
    )
    assert [line for line in outcome.output.splitlines() if line.startswith("Left out")] == [
        "Left out the provider's option `maxRetries` (promptfooconfig.yaml, line 9).",
        "Left out the assertion `llm-rubric` (promptfooconfig.yaml, line 21).",
        "Left out the assertion `contains-any` (promptfooconfig.yaml, line 22).",
    ]
    assert project.run("approve", "--yes").code == 0


def test_tests_may_be_in_other_files(imported):
    outcome, settings = imported(
        f"{HTTP}tests: [file://a.csv, b.yaml, 'file://c.py:make']",
        a_csv='\ufeffquery,__expected1,__expected2\n"Hi, fare?","contains-all: 4.50,0142",is-refusal\n',
        b_yaml="- vars: {query: [One?, Two?]}\n  assert: [{type: icontains, value: 4.50}]",
    )
    assert [(each.ask, each.must_say, each.refuse) for each in settings.questions] == [
        ("Hi, fare?", ("4.50", "0142"), True),
        ("One?", ("4.50",), False),
        ("Two?", ("4.50",), False),
    ]
    assert "a test that needs code" in outcome.output


def test_a_model_with_a_chat_prompt_keeps_its_system_message_and_no_key(project, imported):
    provider = "{id: 'openai:chat:ferry-1', config: {apiBaseUrl: 'URL', apiKey: very-secret-key, temperature: 0.2}}"
    outcome, settings = imported(
        f"providers: [{provider}, echo]\nprompts: [file://chat.json]{TESTS}",
        chat_json='[{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Q: {{ query }}"}]',
    )
    agent = settings.agent
    assert (agent.protocol, agent.model, agent.request) == ("openai", "ferry-1", {"temperature": 0.2})
    assert agent.headers == {"Authorization": "Bearer ${AGENT_TOKEN}"}
    assert (project.folder / agent.system_prompt).read_text() == "Be brief."
    assert settings.questions[0].ask == "Q: Who has my bag?"
    assert "each provider after the first" in outcome.output


def test_a_body_may_be_text_and_send_a_variable(imported):
    config = (
        """{url: 'URL', body: '{"q": {{query | dump}}, "key": "{{env.KEY}}"}', transformResponse: 'json?.a[0].b'}"""
    )
    _, settings = imported(f"targets: [{{id: http, config: {config}}}]{TESTS}")
    assert (settings.agent.request, settings.agent.answer) == ({"q": "{{ question }}", "key": "${KEY}"}, "$.a[0].b")
    assert settings.questions[0].ask == "Who has my bag?"


@pytest.mark.parametrize("target", ["providers: ['python:agent.py']", HTTP.replace("json.answer", "json.a.trim()")])
def test_a_target_that_needs_code_is_replaced_by_a_url(project, imported, target):
    text = target + ("" if "prompts" in target else "\nprompts: ['{{query}}']") + TESTS
    outcome, _ = imported(text)
    assert (outcome.code, "init URL --from" in outcome.output) == (2, True)
    assert imported(text, project.agent.url)[1].agent.answer == "$.answer"


@pytest.mark.parametrize("text", ["", "[]", "providers: []", "providers: [{}]", f"{HTTP}tests: [[], {{vars: x}}]"])
def test_a_file_with_nothing_to_import_says_so(project, imported, text):
    assert imported(text)[0].code == 2
    assert not (project.folder / "gatekeeper.yml").exists()


@pytest.mark.parametrize("prompt", ["ask.txt", "file://ask.txt", "{raw: 'See setup.py. {{query}}'}"])
def test_a_prompt_may_be_text_or_a_file(imported, prompt):
    _, settings = imported(HTTP.replace("'{{query}}'", prompt) + TESTS, ask_txt="See setup.py. {{query}}\n")
    assert settings.questions[0].ask == "See setup.py. Who has my bag?"


@pytest.mark.parametrize("prompt", ["'file://make.py:prompt'", "make.js", "ask.txt"])
def test_code_or_several_prompts_in_a_file_are_not_taken_for_a_question(imported, prompt):
    outcome, _ = imported(HTTP.replace("'{{query}}'", prompt) + TESTS, ask_txt="A {{query}}\n---\nB {{query}}")
    assert (outcome.code, "line 10" in outcome.output) == (2, True)


def test_tests_may_be_in_json_lines_workbooks_and_globs(imported):
    _, settings = imported(
        f"{HTTP}tests: [file://a.jsonl, 'file://b.xlsx#Fares', 'file://c*.csv']",
        a_jsonl='{"vars": {"query": "One?"}}\n{"vars": {"query": "Two?"}, "assert": [{"type": "is-refusal"}]}\n',
        b_xlsx=workbook(Notes=[["query"], ["No?"]], Fares=[["query", "__expected"], ["Three?", "contains: £5"]]),
        c1_csv="query\nFour?",
        c2_csv="query\nFive?",
    )
    questions = settings.questions
    assert [question.ask for question in questions] == ["One?", "Two?", "Three?", "Four?", "Five?"]
    assert (questions[1].refuse, questions[2].must_say) == (True, ("£5",))


SAYS = "vars: {query: 'Odd?'}, assert: [{type: contains, value: ferry}]"


@pytest.mark.parametrize(
    ("test", "is_asked", "note"),
    [
        *(
            (f"vars: {{query: 'Odd?'}}, assert: [{{type: not-contains, value: '{markup}'}}]", True, "`not-contains`")
            for markup in ("<b>", "**", "**No**", "```", "{")
        ),
        (f"{SAYS}, options: {{transform: output.toUpperCase()}}", True, "goes through a `transform`"),
        (f"{SAYS}, threshold: 0.5", True, "`threshold`"),
        (f"{SAYS}, options: {{prefix: In French}}", False, "changed by `prefix`"),
        (f"{SAYS}, providers: ['openai:*']", False, "`providers` filter"),
        (f"{SAYS}, prompts: [formal]", False, "`prompts` filter"),
        (f"{SAYS}, provider: echo", False, "`provider` of its own"),
        ("vars: {query: ['Odd?', b]}, options: {disableVarExpansion: true}", False, "list variable `query`"),
        ("vars: {query: [1, 2]}", False, "list variable `query`"),
    ],
)
def test_what_would_change_its_meaning_is_listed_as_left_out(imported, test, is_asked, note):
    outcome, settings = imported(f"{HTTP}tests: [{{vars: {{query: 'Plain?'}}}}, {{{test}}}]")
    assert [(each.ask, each.must_say, each.must_not_say) for each in settings.questions[1:]] == [
        ("Odd?", (), ())
    ] * is_asked
    assert any(line.startswith("Left out") and note in line for line in outcome.output.splitlines())


def test_a_providers_transform_and_filters_are_heeded(imported):
    provider = "{id: 'ollama:smol', label: small, prompts: [brief], transform: output.slice(1)}"
    prompts = "[{label: long, raw: 'At length: {{query}}'}, {label: brief, raw: 'Briefly: {{query}}'}]"

    outcome, settings = imported(
        f"providers: [{provider}]\nprompts: {prompts}\ntests: [{{{SAYS}, providers: [ollama]}}]"
    )

    assert [(each.ask, each.must_say) for each in settings.questions] == [("Briefly: Odd?", ())]
    assert "Left out the provider's option `transform`" in outcome.output
