"""Files as office programs write them. A part is a paragraph, or a table as a list of rows."""

import io


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def new_pdf():
    from fpdf import FPDF

    document = FPDF()
    document.set_font("helvetica", size=11)
    document.add_page()
    return document


def pdf(*parts, **table_options):
    document = new_pdf()
    for part in parts:
        if isinstance(part, str):
            document.multi_cell(0, 6, part, new_x="LMARGIN")
        else:
            with document.table(part, **table_options):
                pass
        document.ln(4)
    return bytes(document.output())


def new_word(*parts):
    import docx

    document = docx.Document()
    for part in parts:
        if isinstance(part, str):
            document.add_paragraph(part)
            continue
        for row, texts in zip(document.add_table(len(part), len(part[0])).rows, part, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    return document


def word(*parts):
    return saved(new_word(*parts).save)


def new_workbook(**sheets):
    """A cell may be a value, or a value and its format."""
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for column, content in enumerate(row, 1):
                value, *code = content if isinstance(content, tuple) else (content,)
                cell = sheet.cell(number, column, value)
                if code:
                    cell.number_format = code[0]
    return book


def workbook(**sheets):
    return saved(new_workbook(**sheets).save)
