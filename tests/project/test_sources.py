import json

import pytest

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.facts.plain import plain_text
from gatekeeper.project.documents.html import html_text
from gatekeeper.project.documents.json import json_text
from gatekeeper.project.load import load_inputs
from gatekeeper.project.sources import load as sources
from gatekeeper.project.sources.live import with_live_sources
from tests.support.documents import pdf
from tests.support.serving import serving


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def load(folder, *listed, agent=None, **settings):
    document = {"agent": {"name": "ferry"} | (agent or {}), "sources": listed, "questions": ["Hi"], **settings}
    write(folder, {"gatekeeper.yml": json.dumps(document)})
    return load_inputs(folder / "gatekeeper.yml")


def names(inputs):
    return [source.name for source in inputs.sources]


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path / "www") as server:
        yield server


def test_files_folders_and_globs_come_once_each_in_order_of_name(tmp_path):
    write(tmp_path, dict.fromkeys(["z.md", "docs/b.txt", "docs/[old]/a.MD", "docs/logo.png", "x/y/t.csv"], "Text"))
    inputs = load(tmp_path, "z.md", "docs", "**/*.csv", {"path": "docs\\b.txt", "live": True}, "./docs/[old]/")
    assert names(inputs) == ["docs/[old]/a.MD", "docs/b.txt", "x/y/t.csv", "z.md"]
    assert [source.name for source in inputs.sources if source.live] == ["docs/b.txt"]


@pytest.mark.parametrize("listed", [["."], ["**/*"], ["**/*.md", "**/*.yml", "**/*.key", "**/*.json", ".*/*"]])
def test_a_sweep_leaves_out_keys_history_and_output(tmp_path, listed):
    never = """.git/a.md .gatekeeper/signing.key .gatekeeper/ledger/1.json gatekeeper.pub client.key certificate.json
        other.yml other.baseline.yml other.accepted.yml credentials.json book/1.json node_modules/a/README.md
        out/inputs.json out/transcript.jsonl out/report.html out/recheck/report.json""".split()  # noqa: SIM905
    write(tmp_path, dict.fromkeys(never, "{}") | {"docs/fares.md": "£5"})
    (tmp_path / "docs" / "link.md").symlink_to(tmp_path / "client.key")
    (tmp_path / "docs" / "loop").symlink_to(tmp_path)
    (tmp_path / "docs" / "another").symlink_to(tmp_path)
    found = set()
    for pattern in listed:
        try:
            found.update(names(load(tmp_path, pattern, ledger="book")))
        except UsageError as problem:
            assert "holds no documents" in str(problem)
    assert found == {"docs/fares.md"}


def test_every_file_that_a_folder_leaves_out_is_named(project):
    files = {
        "fares.md": "---\ntitle: Fares from £1\n---\nA ticket is £5.",
        "next.md": "---\ndraft: true\n---\nA ticket is £6.",
        "hugo.md": "+++\ndraft = true\n+++\nA ticket is £7.",
        "slides.pptx": "PK",
        "credentials.csv": "user,key",
        "asked.csv": "ask\nHow much is a ticket?",
        "~$fares.xlsx": "lock",
    }
    write(project.folder / "docs", files)
    project.configure("docs/asked.csv", sources=["docs"])

    inputs = load_inputs(project.folder / "gatekeeper.yml")
    output = " ".join(project.run("check").output.split())

    assert [(source.name, source.text) for source in inputs.sources] == [("docs/fares.md", "A ticket is £5.")]
    assert "Left out of the sources (marked as a draft): docs/hugo.md and docs/next.md." in output
    assert all(f"docs/{name}" in output for name in ("slides.pptx", "credentials.csv", "asked.csv"))


@pytest.mark.parametrize("text", ["---\nA ticket is £5.\n---\n", "Fares\n---\ndraft: true\n---\n"])
def test_a_rule_is_no_front_matter(tmp_path, text):
    write(tmp_path, {"a.md": text})
    assert load(tmp_path, "a.md").sources[0].text == text


def test_digests_agree_across_systems(tmp_path):
    text = "Café fares\n\n£5\n"
    write(tmp_path / "linux", {"docs/café.md": text, "prompt.txt": text})
    windows = text.replace("\n", "\r\n")
    write(
        tmp_path / "other", {"docs/cafe\u0301.md": windows.encode("utf-8-sig"), "prompt.txt": windows.encode("utf-16")}
    )
    linux, other = (load(tmp_path / name, "docs", agent={"system_prompt": "prompt.txt"}) for name in ("linux", "other"))
    assert linux.digests() == other.digests()


def test_a_prompt_and_a_pack_are_kept_but_are_no_sources(tmp_path):
    write(tmp_path, {"prompt.md": "Be brief.", "mine.yml": "a: b"})
    inputs = load(tmp_path, agent={"system_prompt": "prompt.md"}, packs=["mine.yml", "banking"])
    assert (inputs.files, inputs.sources) == ({"prompt.md": "Be brief.", "mine.yml": "a: b"}, ())


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", "%PDF", "damaged, or no PDF"),
        ("a.pptx", "PK", "a format that Gatekeeper does not read"),
        ("a.docx", "PK", "damaged, or no .docx file"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "has a password"),
        ("a.bin", "plain start\0", "not a text file"),
        ("a.md", "Fine\n£5".encode("cp1252"), "line 2: this is not UTF-8"),
        ("a.json", '{\n"a": }', "line 2 is not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=range(8),
)
def test_a_source_that_is_no_document_is_refused(tmp_path, name, content, message):
    write(tmp_path, {name: content})
    with pytest.raises(UsageError, match=message):
        load(tmp_path, name)


def test_sources_past_the_total_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "TOTAL_LIMIT", 10)
    write(tmp_path, {"a.md": "x" * 6, "b.md": "x" * 6})
    with pytest.raises(UsageError, match="over the limit"):
        load(tmp_path, "*.md")


def test_a_url_is_read_by_its_type_and_named_without_its_secret(tmp_path, site, monkeypatch):
    monkeypatch.setenv("DOCS_KEY", "open-sesame")
    write(tmp_path, {"www/fares/index.html": "<p>It is <b>£5</b>. <a href='/book'>Book</a>"})
    (source,) = load(tmp_path, f"{site.url}/fares?key=${{DOCS_KEY}}").sources
    assert source.name.endswith("/fares?key=${DOCS_KEY}")
    assert source.text == f"It is £5. Book ({site.url}/book)\n"


def test_a_pdf_at_a_url_is_read(tmp_path, site):
    write(tmp_path, {"www/fares.pdf": pdf("A ticket is $5.")})
    assert load(tmp_path, f"{site.url}/fares.pdf").sources[0].text == "A ticket is $5.\n"


def test_a_url_that_cannot_be_read_gives_no_verdict(tmp_path, site):
    with pytest.raises(NoVerdictError, match="HTTP 404"):
        load(tmp_path, f"{site.url}/gone.md")
    site.shutdown()
    site.server_close()
    with pytest.raises(NoVerdictError, match="Cannot connect"):
        load(tmp_path, f"{site.url}/gone.md")


def test_a_refresh_reads_only_the_live_sources_again(tmp_path):
    write(tmp_path, {"fixed.md": "old", "live/a.md": "old", "live/b.md": "old"})
    certified = load(tmp_path, "fixed.md", {"path": "live", "live": True})
    assert with_live_sources(certified, tmp_path / "gatekeeper.yml") == certified

    write(tmp_path, {"fixed.md": "new", "live/a.md": "new", "live/c.md": "new"})
    (tmp_path / "live" / "b.md").unlink()
    texts = {source.name: source.text for source in with_live_sources(certified, tmp_path / "gatekeeper.yml").sources}
    assert texts == {"fixed.md": "old", "live/a.md": "new", "live/c.md": "new"}


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        (
            "<style>p{top:5px}</style><h2>Fares</h2><p>Now\n <del>£9</del> &pound;<b>5</b><script>7</script>",
            ["Fares", "Now £5"],
        ),
        ("<!DOCTYPE html><p title='a > b'>Under <5 kg <![x]>is free<p>1 <a b='", ["Under <5 kg is free", "1"]),
        ("<p>£5<sup>1</sup> <button>555</button><button>0177</button>", ["£5 555 0177"]),
        ("<table><tr><td>Menu<td><table><tr><th>Adult<td>£5</table></table>", ["Menu", "Adult: £5"]),
        ("<ul><li>555<li>0177</ul><!-- 9 -->", ["555", "0177"]),
        (
            "<dl>\n<dt>Adult:</dt>\n<dd>\n<p>£5</p></dd><dd>£9 return<dt>Child<dd>£2</dl>",
            ["Adult: £5", "Adult: £9 return", "Child: £2"],
        ),
        ("<table><tr><th>Adult<td><p>£5</p><tr><th>Child<td>£2</table>", ["Adult: £5", "Child: £2"]),
        (
            "<table><tr><td><th>Single<th>Return<tr><th>Adult<td>£5<td>£9</table>",
            ["Adult, Single: £5", "Adult, Return: £9"],
        ),
        (
            "<table><tr><th>Boat<th>Who<th>Fare<tr><td rowspan=2>Fast<td>Adult<td>£5<tr><td>Child<td>£2</table>",
            ["Fast, Adult, Fare: £5", "Fast, Child, Fare: £2"],
        ),
        (
            "<a href='tel:555-0177'>Call</a> or <a href='mailto:a@b.example'>a@b.example</a>",
            ["Call (555-0177) or a@b.example"],
        ),
    ],
)
def test_html_keeps_labels_with_their_values(html, lines):
    assert plain_text(html_text(html)).splitlines() == lines


def test_json_keeps_labels_with_their_values():
    text = """{"office": {"phoneNumber": "555-0177", "open_days": ["Monday", "Friday"], "fax": null},
        "fares": [{"name": "Adult", "price": 4.50, "bikes": true, "peak": {"price": 6}},
                  {"name": "Child", "price": 2}]}"""
    assert json_text(text).splitlines() == [
        "office, phone number: 555-0177",
        "office, open days: Monday, Friday",
        "fares, name: Adult; price: 4.50; bikes: yes",
        "fares, Adult, peak, price: 6",
        "fares, name: Child; price: 2",
    ]


def test_a_long_label_is_not_multiplied():
    label = "x" * 100_000
    assert len(html_text(f"<dt>{label}" + "<dd>1" * 1000)) < 200_000
    assert len(json_text(json.dumps({label: [[1]] * 1000}))) < 200_000
