"""A cell's reading makes its card's code, so even an odd one stays as the first release had it."""

import zipfile
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from tests.deck.making import ods, ods_cell, ods_row, texts, write


def cell(attributes, inside):
    return f"<table:table-cell {attributes}>{inside}</table:table-cell>"


def typed(kind, stored, shown="<text:p>so long</text:p>"):
    key = f"{kind}-value" if kind in ("time", "date", "string") else "value"
    return cell(f'office:value-type="{kind}" office:{key}="{stored}"', shown)


def beside_a_title(odd):
    row = f"<table:table-row>{ods_cell('Mole')}{odd}</table:table-row>"
    return ods("a.ods", ods_row("title", "text"), row)


@pytest.mark.parametrize(
    ("odd", "text"),
    [
        (cell("", "<text:p>untyped</text:p>"), ""),
        (cell('office:value-type="string"', "<text:h>A heading</text:h>"), "A heading"),
        (typed("string", ""), ""),
        (typed("time", "PT36H30M00S"), "PT36H30M00S"),
        (typed("time", "PT1H05M00S"), "01:05"),
        (typed("time", "PT00H01M30.5S"), "00:01:30.500000"),
        (typed("date", "2031-05-17T00:00:00.000"), "2031-05-17"),
        (typed("date", "2031-05-17T10:30"), "2031-05-17T10:30"),
        (typed("currency", "5", "<text:p><text:s/>$5</text:p>"), "5"),
        (typed("currency", "5", "<text:p>$5</text:p>"), "$5"),
    ],
    ids=range(10),
)
def test_an_ods_cell_keeps_its_reading(odd, text):
    assert texts(beside_a_title(odd)) == [text]


@pytest.mark.parametrize("odd", [cell("", "<text:p>Digs</text:p>"), typed("time", "PT36H30M00S")])
def test_a_cell_that_is_not_read_as_shown_is_named_and_passes_strict(pnp, odd):
    result = pnp("check", beside_a_title(odd), "--strict")
    assert (result.code, "such as B2" in result.out) == (0, True)


def test_a_sheet_with_no_typed_text_is_read_whole():
    rows = [cell("", f"<text:p>{each}</text:p>") for each in ("text", "Digs")]
    assert texts(ods("a.ods", *(f"<table:table-row>{r}</table:table-row>" for r in rows))) == [
        "Digs"
    ]


@pytest.mark.parametrize("number", [27, 31, 36, 50, 58])
def test_excels_east_asian_dates_are_dates(number):
    with Workbook("plain.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        sheet.write(1, 0, 45000, book.add_format({"num_format": 14}))
    with zipfile.ZipFile("plain.xlsx") as old, zipfile.ZipFile("a.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'FmtId="14"', b'FmtId="%d"' % number))
    assert texts("a.xlsx") == ["2023-03-15"]


def test_an_old_excel_file_is_read(pnp):
    data = (Path(__file__).parent / "old-excel.xls").read_bytes()
    cards = pnp("cards", write("a.xls", data), "--json").json["cards"]
    assert [(card["fields"], card["count"]) for card in cards] == [
        ({"name": "Möwe", "cost": "2", "effect": "Flies\nfar."}, 3),
        ({"name": "007", "cost": "0", "effect": "2031-05-17"}, 1),
    ]
    assert "damaged" in pnp("check", write("cut.xls", data[:700])).err
