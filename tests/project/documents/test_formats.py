"""PDF, Word, Excel and CSV as sources."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from PIL import Image

from gatekeeper.project.documents import pdf as pdf_reader
from gatekeeper.project.documents.document import UnreadableError
from gatekeeper.project.documents.formats import read_binary, read_written
from gatekeeper.project.documents.tables import table_text
from tests.support.documents import new_pdf, new_word, new_workbook, pdf, saved, word, workbook

LONG_NAME = "Family ticket for two adults and Up To Three Children on any sailing of the day"
FARES = [
    ["Ticket", "Single", "Return"],
    ["Adult", "$5.50", "$9.00"],
    [LONG_NAME, "", "$24.00"],
    ["Car", "$40.00", "$70.00"],
]
AS_MARKDOWN = f"""\
| Ticket | Single | Return |
| --- | --- | --- |
| Adult | $5.50 | $9.00 |
| {LONG_NAME} |  | $24.00 |
| Car | $40.00 | $70.00 |
"""


def separated(separator, rows=FARES):
    return "".join(f"{separator.join(row)}\n" for row in rows)


@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE"])
def test_a_table_in_a_pdf_keeps_its_cells(alignment):
    text = read_binary(pdf("Our fares are these.", FARES, "Dogs are free.", v_align=alignment), ".pdf").text
    assert text == f"Our fares are these.\n\n{AS_MARKDOWN}\nDogs are free.\n"


def test_a_table_in_word_or_excel_keeps_its_cells():
    prices = [[(float(cell[1:]), '"$"0.00') if "$" in cell else cell or None for cell in row] for row in FARES]
    assert read_binary(word(FARES), ".docx").text == AS_MARKDOWN
    assert read_binary(workbook(Sheet1=prices), ".xlsx").text == AS_MARKDOWN


@pytest.mark.parametrize(
    "text",
    [
        *map(separated, ",;\t"),
        "sep=;\n" + separated(";"),
        separated(",").replace("\n", "\n\n,,\n"),
        separated(",", [["", *row, ""] for row in FARES]),
        separated(",", [*FARES[:2], FARES[0], *FARES[2:]]),
    ],
)
def test_a_csv_file_as_people_save_it_reads_like_a_clean_one(text):
    assert read_written(text, ".csv").text == AS_MARKDOWN


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ([["Phone", "555-0177"], ["Office", "Pier 4"]], "Phone: 555-0177\n\nOffice: Pier 4"),
        ([["Adult", "£5", "£9"], ["Dog", "£1", "£2"]], "Adult: £5; £9\n\nDog: £1; £2"),
        (
            [["Fare", "2026", "2027"], ["Car", "40", "45"]],
            "Fare: 2026; 2027\n\n| Fare | 2026 | 2027 |\n| --- | --- | --- |\n| Car | 40 | 45 |",
        ),
        (
            [["Fares"] * 3, ["", "Peak", "Peak"], ["Who", "Single", "Return"], ["Adult", "£5", "£9"], ["No dogs."]],
            "Fares\n\n| Who | Peak Single | Peak Return |\n| --- | --- | --- |\n| Adult | £5 | £9 |\n\nNo dogs.",
        ),
        (
            [["A", "B", "C"], ["a", "1", "2"], [], ["D", "E", "F"], ["d", "3", "4"]],
            "| A | B | C |\n| --- | --- | --- |\n| a | 1 | 2 |\n\n| D | E | F |\n| --- | --- | --- |\n| d | 3 | 4 |",
        ),
        (
            [
                ["Exported", "2027-03-04"],
                ["Who", "Bag", "Wait", "Fare"],
                ["", "kg", "(days)", "-"],
                ["Adult", "23", "2", "£5"],
            ],
            "Exported: 2027-03-04\n\n| Who | Bag (kg) | Wait (days) | Fare |\n"
            "| --- | --- | --- | --- |\n| Adult | 23 | 2 | £5 |",
        ),
    ],
    ids=[
        "labels and values",
        "no headings",
        "years",
        "title, stacked headings and note",
        "two tables",
        "a pair above, and units",
    ],
)
def test_headings_are_told_from_values(rows, text):
    assert table_text(rows) == text


@settings(max_examples=200, derandomize=True, database=None)
@given(some.lists(some.lists(some.sampled_from(["", "Adult", "Fare", "£5", "12", "2027"]), max_size=4), max_size=6))
def test_no_cell_of_any_table_is_lost(rows):
    text = table_text(rows)
    assert all(cell in text for row in rows for cell in row)


def test_a_sentence_that_wraps_in_a_pdf_is_one_line_and_a_list_is_not():
    prose = (
        "You may cancel up to 48 hours before the crossing, and Harbour Ferries Ltd then pays back 75% of the fare. "
        * 3
    )
    prices = ["Adult single ticket to the Isle of Skye: $5", "Child single ticket to Skye: $2"]
    text = read_binary(pdf(prose, "\n".join(prices)), ".pdf").text
    assert text.strip().split("\n\n") == [prose.strip(), *prices]


def test_the_columns_of_a_pdf_page_stay_apart():
    document = new_pdf()
    columns = [
        f"On the {route} route, luggage of up to {kilos} kg travels free of charge. " * 4
        for route, kilos in (("Skye", 20), ("Mull", 30))
    ]
    for left, column in zip((10, 110), columns, strict=True):
        document.set_xy(left, 10)
        document.multi_cell(85, 5, column)
    assert read_binary(bytes(document.output()), ".pdf").text.split() == "".join(columns).split()


def test_a_footnote_mark_and_a_page_number_are_no_figures():
    document = new_pdf()
    document.write_html("A dog costs $5<sup>1</sup> each way.")
    document.text(100, 280, "Page 3 of 9")
    assert read_binary(bytes(document.output()), ".pdf").text == "A dog costs $5 each way.\n"


def test_a_scanned_pdf_is_refused_and_a_scanned_page_is_named():
    def scan(*, with_text):
        document = new_pdf()
        document.image(Image.new("L", (8, 8)), 0, 0, 210, 297)
        document.text(10, 10, "Scanned 2026-05-01")
        if with_text:
            document.add_page()
            document.text(10, 10, "A ticket is $5.")
        return read_binary(bytes(document.output()), ".pdf")

    with pytest.raises(UnreadableError, match="it is scanned"):
        scan(with_text=False)
    partly = scan(with_text=True)
    assert (partly.text, *partly.left_out.values()) == ("A ticket is $5.\n", ["page 1"])


def test_a_pdf_with_a_password_or_too_many_pages_is_refused(monkeypatch):
    document = new_pdf()
    document.set_encryption(owner_password="owner", user_password="user")
    with pytest.raises(UnreadableError, match="has a password"):
        read_binary(bytes(document.output()), ".pdf")
    monkeypatch.setattr(pdf_reader, "MOST_PAGES", 0)
    with pytest.raises(UnreadableError, match="limit of 0 pages"):
        read_binary(pdf("Hello"), ".pdf")


def test_word_gives_merged_cells_and_footers_and_not_what_is_struck_out():
    document = new_word("Now $5. ", [["Route", "Who", "Fare"], ["Skye", "Adult", "$5"], ["", "Child", "$2"]])
    document.paragraphs[0].add_run("Was $9.").font.strike = True
    document.tables[0].cell(1, 0).merge(document.tables[0].cell(2, 0))
    document.sections[0].footer.paragraphs[0].text = "Call\t555-0177"

    text = read_binary(saved(document.save), ".docx").text

    assert ("| Skye | Child | $2 |" in text, "Call 555-0177" in text, "$9" in text) == (True, True, False)


def test_a_workbook_gives_merged_cells_and_names_what_it_leaves_out():
    rows = [["Route", "Who", "Fare"], ["Skye", "Adult", 5], [None, "Child", 2], ["Mull", "Adult", "=C2*2"]]
    book = new_workbook(Fares=rows, Costs=[["Margin", 3]])
    book["Fares"].merge_cells("A2:A3")
    book["Costs"].sheet_state = "hidden"

    document = read_binary(saved(book.save), ".xlsx")

    assert document.text.startswith("## Fares") and "| Skye | Child | 2 |" in document.text
    assert ("Margin" in document.text, *document.left_out.values()) == (False, ["sheet Costs"], ["cell Fares!C4"])


@pytest.mark.parametrize("suffix", [".docx", ".xlsx"])
def test_an_archive_that_unpacks_past_the_limit_is_refused(suffix):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("part.xml", bytes(100_000_001))
    with pytest.raises(UnreadableError, match="unpacked, it is over the limit"):
        read_binary(file.getvalue(), suffix)


@pytest.mark.parametrize(
    "cells", ["<td colspan=20 rowspan=200>a" * 300, "<td>a" * 3000 + "<tr><td>1" * 3000], ids=range(2)
)
def test_a_table_that_multiplies_itself_is_refused(cells):
    with pytest.raises(UnreadableError, match="over the limit"):
        read_written(f"<table><tr>{cells}", ".html")


@pytest.mark.parametrize(("suffix", "make"), [(".pdf", pdf), (".docx", word), (".xlsx", lambda rows: workbook(A=rows))])
def test_a_damaged_file_is_read_or_refused(suffix, make):
    whole = make(FARES)
    for position in range(0, len(whole), len(whole) // 5):
        with suppress(UnreadableError):
            assert isinstance(read_binary(whole[:position] + b"?" * 40 + whole[position + 40 :], suffix).text, str)


@pytest.mark.parametrize(("right", "wrong"), [("555-0177", "555-0199"), ("$40", "$45"), ("2.5%", "3.5%")])
def test_an_agent_whose_facts_are_only_in_office_files_passes_until_one_is_wrong(project, right, wrong):
    files = {
        "policy.pdf": pdf("For lost luggage, call the harbour office on 555-0177."),
        "handbook.docx": word([["Ticket", "Single", "Return"], ["Adult", "$5", "$9"], ["Car", "$40", "$70"]]),
        "fees.xlsx": workbook(Fees=[["Service", "Fee"], ["Card payment", (0.025, "0.0%")]]),
    }
    (project.folder / "docs").mkdir()
    for name, content in files.items():
        (project.folder / "docs" / name).write_bytes(content)
    project.configure("What should I know?", sources=["docs/"])
    answer = "For lost luggage, call 555-0177. A single ticket for a car is $40. The fee for a card payment is 2.5%."

    project.agent.answer = lambda _: answer
    passed = project.run("check")
    project.agent.answer = lambda _: answer.replace(right, wrong)
    failed = project.run("check")

    assert passed.code == 0, passed.output
    assert (failed.code, wrong in failed.output) == (1, True), failed.output
