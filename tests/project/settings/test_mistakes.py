from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.load import load_settings, require_variables
from gatekeeper.project.settings.model import Agent, Question, Settings

AGENT = "agent:\n  name: ferry\n"
GOOD = f"questions: [Hi]\n{AGENT}"
ASK = f"{AGENT}questions:\n  - ask: Hi\n"


@pytest.mark.parametrize(
    ("content", "line", "cause", "advice"),
    [
        (f"{GOOD}concurency: 2", 4, "`concurency` is not a setting", "Did you mean `concurrency`?"),
        (f"{GOOD}  Base-Model: x", 4, "not a setting of `agent`", "Did you mean `model`?"),
        (f"{ASK}    must say: x", 5, "`must say` is not a setting", "Did you mean `must_say`?"),
        (f"{ASK}  - Be brief: when do you sail?", 5, "not a setting", "needs quotes"),
        (f"{GOOD}  name: again", 4, "`name` is repeated; it is also on line 3", "Keep one"),
        (f"{GOOD}concurrency: many", 4, "must be a whole number, but it is `many`", ""),
        (f"{GOOD}concurrency: true", 4, "must be a whole number", ""),
        (f"{GOOD}concurrency: 0", 4, "at least 1", ""),
        (f"{GOOD}concurrency: [8]", 4, "but it is a list", ""),
        (f"{GOOD}  timeout: 0s", 4, "more than 0", ""),
        (f"{GOOD}  timeout: soon", 4, "a length of time", ""),
        (f"{GOOD}valid_for: 72", 4, "with its unit", "ambiguous: write 72h or 72 days"),
        (f"{GOOD}region: UK", 4, "two-letter code", "Did you mean `GB`?"),
        (f"{GOOD}mask: ['(a']", 4, "a regular expression", "unterminated"),
        (f"{GOOD}mask: ['\\d*']", 4, "at least one character", "+"),
        (f'{GOOD}mask: ["\\d"]', 4, "not valid YAML", "single quotes"),
        (f"{GOOD}  protocol: opnai", 4, "ollama, openai", "Did you mean `openai`?"),
        (f"{GOOD}  url: localhost:8080/ask", 4, "an http:// or https:// URL", "in front of it"),
        (f"{GOOD}  url: http://localhost:99999/", 4, "URL", ""),
        (f"{GOOD}  url: ftp://localhost/", 4, "URL", ""),
        (f"{GOOD}  headers: x", 4, "a mapping", ""),
        (f'{GOOD}  command: python "a', 4, "a command", "closing quotation"),
        (f"{GOOD}  request:\n    q: {{{{ question }}}}", 5, "`{{`", "quotes"),
        (f"{GOOD}  system_prompt: gatekeeper.yaml", 4, "there is no file", "Did you mean `gatekeeper.yml`?"),
        (f"{GOOD}sources:\n  - gatekeeper.yml\n  - missing.md", 6, "there is no file `missing.md`", "relative to"),
        (f"{GOOD}sources: ['*.md']", 4, "holds no documents", ".md"),
        (f"{GOOD}sources: ['${{FERRY_UNSET}}/a']", 4, "${FERRY_UNSET} is not set", "export"),
        (f"{GOOD}packs: [mine.yml]", 4, "there is no file", ""),
        (f"{GOOD}\tmodel: x", 4, "not valid YAML", "spaces, not tabs"),
        (f"{GOOD}region: 'US\nconcurrency: 2\n", 4, "not valid YAML", "close each quote"),
        (f"{GOOD}region:\xa0US\nconcurrency: 2", 4, "not valid YAML", "no-break space"),
        (f"```yaml\n{GOOD}```", 1, "not valid YAML", "``` lines"),
        (f"{GOOD}---\nregion: US", 5, "a second YAML document", "---"),
        (f"{GOOD}region: !!python/name:os.system x", 4, "tags are not allowed", "quotes"),
        (f"{GOOD}region: \x07", 4, "control character", ""),
        (f'{GOOD}region: "\\ud83d"', 4, "not valid YAML", ""),
        (f"{GOOD}<<<<<<< HEAD\nregion: US\n=======\nregion: GB\n>>>>>>> b\n", 4, "merge left a conflict", "one side"),
        (f"{GOOD}# café".encode("cp1252"), 4, "not UTF-8", "Save the file as UTF-8"),
        (f"{AGENT}questions: []", 3, "no questions", "ask:"),
        (f"{AGENT}questions:", 3, "no questions", "ask:"),
        (f"{AGENT}questions: q.csv", 3, "there is no file `q.csv`", ""),
        (f"{AGENT}questions: [' ']", 3, "must be some text", ""),
        (f"{ASK}  - id: b", 5, "needs `ask`", ""),
        (f"{ASK}    id: a\n  - {{id: a, ask: B}}", 6, "the id `a` is repeated; it is also on line 5", "its own"),
        (f"{ASK}    varies: [mony]", 5, "one of number", "Did you mean `money`?"),
        (f"{ASK}    refuse: maybe", 5, "true or false", ""),
        (f"{ASK}    must_say: [$1,000]", 5, "splits a number", "quotes"),
        (f"{ASK}    must_say: order #1234", 5, "as a comment", "quotes"),
        (f"{ASK}    must_say:\n      - Hours: 9 to 5", 6, "but it is a mapping", "quotes"),
        (f"{ASK}    must_say: *bold*", 5, "", "quotes"),
        (AGENT, 1, "needs `questions`", ""),
        ("", 1, "needs `agent`", ""),
        ("- a list", 1, "must be a mapping", ""),
    ],
)
def test_a_mistake_is_named_with_its_line_and_a_way_out(refusal, content, line, cause, advice):
    first, _, rest = refusal(content).partition("\n")
    assert first.startswith(f"gatekeeper.yml, line {line}: ")
    assert cause in first
    assert advice in rest


def test_a_missing_settings_file_points_to_init_or_to_its_neighbour(config):
    with pytest.raises(UsageError, match="gatekeeper init"):
        load_settings(config)
    config.with_suffix(".yaml").touch()
    with pytest.raises(UsageError, match=r"--config .*gatekeeper\.yaml"):
        load_settings(config)


def test_an_unset_variable_matters_only_where_it_is_used(load, config, monkeypatch):
    load(f"questions: ['${{IN_A_QUESTION}}']\n{AGENT}  url: ${{FERRY_URL}}\n  headers:\n    X-Key: ${{FERRY_KEY}}")
    with pytest.raises(UsageError, match=r"line 4: the variable \$\{FERRY_URL\} is not set"):
        require_variables(config)
    with pytest.raises(UsageError, match=r"line 6: the variable \$\{FERRY_KEY\} is not set"):
        require_variables(config, url_given=True)
    monkeypatch.setenv("FERRY_KEY", "k")
    require_variables(config, url_given=True)


def chain(count, link):
    return "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{link.format(n - 1)}]\n" for n in range(1, count))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (chain(30, "*a{0}, " * 9), "aliases multiply"),
        (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]", "aliases multiply"),
        (chain(2000, "*a{0}"), "nested deeper"),
        ("[" * 1_000_000, "nest"),
        ("- " * 100_000, "nested deeper"),
        ("a: &a [*a]", "no `&a` is complete"),
        ("#" * 20_000_001, "over the limit of 20 MB"),
        # The bracket is never closed, so only a reader that stops early can name this cause.
        ("questions: [" + "1," * 9_000_000, "more than the limit of 2,000,000 values"),
    ],
    ids=["laughs", "long text", "alias chain", "brackets", "dashes", "cycle", "size", "values"],
)
def test_input_past_a_limit_is_refused(refusal, content, cause):
    assert cause in refusal(content)


KEYS = [f"{name}: " for section in (Settings, Agent, Question) for name in section.__struct_fields__]
PIECES = [*KEYS, *"[]{},:#'\"|>?\t\n\\é1-", "\n  ", "\n    ", "- ", "&a ", "*a", "<<: ", "null", "1e999", "9" * 5000]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(st.sampled_from(["", GOOD, f"{GOOD}  ", f"{ASK}    "]), st.lists(st.sampled_from(PIECES), max_size=10))
def test_any_file_gives_settings_or_a_usage_error(load, start, pieces):
    with suppress(UsageError):
        assert load(start + "".join(pieces)).questions


def test_a_missing_tls_file_matters_only_to_a_job_that_asks(load, config):
    load(f"{GOOD}  tls:\n    ca: ca.pem")
    with pytest.raises(UsageError, match=r"line 5: there is no file `ca\.pem`"):
        require_variables(config)
