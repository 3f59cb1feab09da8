"""Workbooks, written here with the least XML that their formats allow."""

import io
import zipfile

import pytest

SHEETS = {
    "Day": [
        ["Sky", "", "", "Mood"],
        ["d6", "Result", "", "d2", "Result"],
        ["1-5", "Fog", "", 1, "Sad"],
        [6, 12, "", 2, "Glad"],
    ],
    "Blank": [],
    "Loot": [["Item", "Chance"], ["Tin", 0.75], ["Jet", 0.25], ["Air", "never"]],
}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(sheets):
    def cell(value):
        text = f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return text if isinstance(value, str) else f"<c><v>{value}</v></c>"

    names = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationship Id="{0}" Type="{1}/worksheet" Target="worksheets/{0}.xml"/>'
    book = f'<Relationship Id="b" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    links = "".join(link.format(name, kind) for name in sheets)
    files = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for name, rows in sheets.items():
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        files[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    return zipped(files)


def ods(sheets):
    def cell(value):
        if isinstance(value, tuple):
            typed = f'office:value-type="date" office:date-value="{value[0]}"'
        elif isinstance(value, str):
            typed = f'office:value-type="string" office:string-value="{value}"'
        else:
            typed = f'office:value-type="float" office:value="{value}"'
        return f"<table:table-cell {typed}/>"

    def table(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
        return f'<table:table table:name="{name}">{body}</table:table>'

    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "".join(table(*sheet) for sheet in sheets.items()),
        }
    )


@pytest.mark.parametrize("write", [xlsx, ods])
def test_every_sheet_and_tables_side_by_side(shelf, write):
    assert shelf.take(f"t.{write.__name__}", write(SHEETS)) == ["t-sky", "t-mood", "t-loot"]
    assert shelf.rows("t-sky") == ["d6", "1-5 Fog", "6 12"]
    assert shelf.rows("t-mood") == ["d2", "1 Sad", "2 Glad"]
    assert shelf.rows("t-loot") == ["d4", "1-3 Tin", "4 Jet"]
    [problem] = shelf.problems
    assert 'Loot, line 4: left out "Air"' in problem


def test_ranges_that_the_spreadsheet_made_dates_are_mended(shelf):
    days = [("2024-02-01",), ("2024-03-10",), ("2020-11-01",)]
    shelf.take("t.ods", ods({"S": [["d20", "X"], *([day, "x"] for day in days)]}))
    assert shelf.rows("t") == ["d20", "1-2 x", "3-10 x", "11-20 x"]
    assert len(shelf.problems) == 3
