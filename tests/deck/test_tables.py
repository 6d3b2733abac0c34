from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from pnp.base import limits
from pnp.base.errors import PnpError, Problems
from pnp.deck.load import load_deck
from pnp.deck.tables import csv_bytes
from tests.deck.making import ods, ods_cell, ods_row, picture, refusal, texts, warnings, write, xlsx

CLEAN = 'title,text,count\nTé,"Hot, très; hot",2\n007,1.10,\nGone,none,0\n'
TABS = "title\ttext\tcount\nTé\tHot, très; hot\t2\n007\t1.10\t\nGone\tnone\t0\n"
SEMICOLONS = 'title;text;count\nTé;"Hot, très; hot";2,0\n007;1.10;\nGone;none;0\n'
CARDS = [({"title": "Té", "text": "Hot, très; hot"}, 2), ({"title": "007", "text": "1.10"}, 1)]
SAVED = {
    "clean": CLEAN,
    "marked": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode("mac-roman"),
    "unicode text": TABS.encode("utf-16"),
    "unmarked utf-16": TABS.encode("utf-16-be"),
    "semicolons": SEMICOLONS,
    "sep line": f"sep=;\n{SEMICOLONS}",
    "pipes": TABS.replace("\t", "|"),
    "other names": CLEAN.replace("title,text,count", " TITLE ,Body, Qty"),
    "title above": f"Tea, and more\n\n{CLEAN}",
    "padded title": f"My deck;;\n;;\n{SEMICOLONS};;\n",
    "spaces": CLEAN.replace(',"', ', "').replace("007,", " 007 , "),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "repeated header": CLEAN.replace("007", "title,text,count\n007"),
    "total row": f"{CLEAN}Total,,2\n",
    "fenced": f"```csv\n{CLEAN}```\n",
}


def cards_in(name):
    return [(card.fields, card.count) for card in load_deck(name).cards()]


@pytest.mark.parametrize("name", ["cards.csv", "cards.txt"])
@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(form, name):
    assert cards_in(write(name, SAVED[form])) == CARDS


def test_spreadsheets_read_the_same():
    rows = [["My deck"], ["Title", "Text", "Count"], ["Té", "Hot, très; hot", 2], ["007", "1.10"]]
    assert cards_in(xlsx("a.xlsx", About=[["Read me"]], Cards=rows)) == CARDS
    assert cards_in(ods("a.ods", *(ods_row(*row) for row in rows))) == CARDS
    assert cards_in(write("misnamed.csv", Path("a.xlsx").read_bytes())) == CARDS


def test_numbers_read_as_the_sheet_shows_them():
    with Workbook("a.xlsx") as book:
        sheet = book.add_worksheet("R&D")
        sheet.write_column(0, 0, ["text", 1, 0.1 + 0.2, True])
        sheet.write(4, 0, 0.5, book.add_format({"num_format": 9}))
        sheet.write(5, 0, 7, book.add_format({"num_format": "000"}))
        sheet.write_formula(6, 0, "=1/8", book.add_format({"num_format": "0.0%"}), 0.125)
        sheet.write_formula(7, 0, "=1+1", None, 2)
    assert texts("a.xlsx") == ["1", "0.3", "TRUE", "50%", "007", "12.5%", "2"]
    half = ods_cell("50%").replace('"string"', '"percentage" office:value="0.5"')
    assert texts(ods("a.ods", ods_row("text"), f"<table:table-row>{half}</table:table-row>")) == [
        "50%"
    ]


def test_a_number_in_xlsx_reads_as_it_is_shown():
    cases = [
        (500, '"$"#,##0_);[Red]\\("$"#,##0\\)', "$500"),
        (-2.5, "[$£-809]#,##0.00", "-£2.50"),
        (5, "#,##0\\ [$zł-415]", "5 zł"),
        (5, '_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-', "5.00 €"),
        (1.1, "0.00", "1.10"),
        (1.005, "0.00", "1.01"),
        (3, "+0;-0", "+3"),
        (-3, "+0;-0", "-3"),
        (2, '0 "pcs"', "2"),
        (1500, "#,##0", "1500"),
        (1500, "0.00E+00", "1500"),
        (9.5 / 24, "h:mm", "09:30"),
    ]
    with Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        for row, (number, code, _) in enumerate(cases, 1):
            sheet.write(row, 0, number, book.add_format({"num_format": code}))
    assert texts("a.xlsx") == [shown for _, _, shown in cases]


def test_a_number_in_ods_reads_as_it_is_shown_even_under_a_comment():
    comment = "<office:annotation><text:p>Too dear?</text:p></office:annotation>"
    rows = (
        f'<table:table-row><table:table-cell office:value-type="{kind}" office:value="7" '
        f'calcext:value-type="{kind}">{comment}<text:p>{shown}</text:p></table:table-cell>'
        "</table:table-row>"
        for kind, shown in (("currency", "7,00 €"), ("float", "007"), ("float", "7 pcs"))
    )
    assert texts(ods("a.ods", ods_row("text"), *rows)) == ["7,00 €", "007", "7"]


@pytest.mark.parametrize("result", ["#DIV/0!", ""])
def test_a_formula_without_a_result_is_not_a_blank(result):
    with Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["title", "Tea"])
        sheet.write(0, 1, "text")
        sheet.write_formula(1, 1, "=1/0", None, result)
    assert "a.xlsx, row 2: the text is a formula with no result" in refusal("a.xlsx")


def test_a_second_sheet_of_cards_is_mentioned_and_can_be_chosen():
    xlsx("a.xlsx", Day=[["text"], ["Sun"]], Night=[["text"], ["Moon"]])
    assert 'sheet = "Night"' in warnings("a.xlsx")[0]
    manifest = '[[sets]]\nname = "x"\ncards = "a.xlsx"\nsheet = "{}"'
    assert texts(write("deck.toml", manifest.format("Night"))) == ["Moon"]
    assert 'Did you mean "Night"?' in refusal(write("deck.toml", manifest.format("Nite")))


@pytest.mark.parametrize(
    "lines",
    [
        ["Eats cake, always", "Sings, badly", "Naps, often"],
        ['"Borrows" pens', 'Is 6" tall; really', "Art"],
        ["Art, music and dance", "Snores"],
    ],
)
def test_each_line_of_a_list_is_a_card(lines):
    name = write("list.txt", "\n\n".join(lines[:2]) + "\n" + "\n".join(lines[2:]))
    assert texts(name) == lines
    assert warnings(name) == ()


def test_one_column_keeps_its_commas_quoted_or_not():
    assert texts(write("a.csv", 'text\nOne, two\n"Three, four"\n')) == ["One, two", "Three, four"]


def test_a_missing_header_is_mentioned():
    assert texts(write("a.csv", "Snores\nSwears\n")) == ["Snores", "Swears"]
    assert "no header" in warnings("a.csv")[0]


def test_columns_take_their_first_names_and_others_are_kept():
    name = write("a.csv", "Text,Description,Photo,Color,Mana Cost\na,b,c,d,e\n")
    fields = {"text": "a", "description": "b", "image": "c", "colour": "d", "mana cost": "e"}
    assert cards_in(name) == [(fields, 1)]


def test_a_misspelt_column_is_pointed_out(pnp):
    (warning,) = pnp("check", write("a.csv", "text,cuont\na,2\n")).err.splitlines()
    assert warning == 'Warning: a.csv: the column "cuont" is not used. Did you mean "count"?'


def test_a_cell_that_reads_like_a_column_name_is_not_the_header():
    assert len(cards_in(write("a.csv", "name,kind\nSunflowers,art\nOak,tree\n"))) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,count\na,two\n", 'row 2, column count: the count "two" is not a whole'),
        ("text,count\na,-1\n", "not a whole number"),
        ("text,count\na,1.5\n", "not a whole number"),
        ("text,count\na,1.000\n", "could mean 1 or 1000"),
        ("text,count\na,1001\n", "limit is 1,000 copies"),
        ("text,count\n" + "".join(f"{n},1000\n" for n in range(51)), "limit is 50,000 cards"),
        ('title,text\na,"two\nlines"\nb,"open\nc,d\n', "row 3: a cell opens with a quote"),
        ("title,text\na,one,two\n", "row 2: this row has more cells"),
        ("text,Text\na,b\n", 'two columns are called "text"'),
        ("id,text\na,x\n\na,y\n", 'row 4: the id "a" is a duplicate: a.csv, row 2'),
        ("title,text\na," + "x" * 5001, "row 2: a cell has 5,001 characters"),
        ("title,text\na," + "x" * 200_000, "limit of 5,000 characters"),
        ("title,text\n", "there are no cards"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x7fELF\0\0\0\0\xff\xff", "not a text file"),
        ("text\nХрапит во сне\n".encode("cp1251"), 'encoding="cp1251"'),
        ("text\nTé à moi\n".encode() + b"caf\xe9\n", "line 3: this cannot be read as utf-8"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_faults_name_their_place_and_cause(content, message):
    assert message in refusal(write("a.csv", content))


def test_an_encoding_can_be_named():
    name = write("a.csv", "text\nХрапит во сне\n", "cp1251")
    assert texts(name, encoding="cp1251") == ["Храпит во сне"]
    assert "not an encoding" in refusal(name, encoding="klingon")


def test_size_limits(monkeypatch):
    monkeypatch.setattr(limits, "CARDS_IN_BUILD", 2)
    assert "row 4: there are too many rows" in refusal(write("a.csv", "text\na\nb\nc\nd\n"))
    with Path("big.csv").open("wb") as file:
        file.truncate(limits.TABLE_BYTES + 1)
    assert "limit for a table is 50 MB" in refusal("big.csv")


def test_all_faults_come_together_with_the_readable_cards():
    problems = Problems()
    name = write("a.csv", "id,text,count\na,x,many\nb,y,1,extra\nc,z,1\nc,w,1\n")
    deck = load_deck(name, problems=problems)
    assert sorted((error.row, error.kind) for error in problems.errors) == [
        (2, "bad-count"),
        (3, "extra-cell"),
        (5, "repeated-id"),
    ]
    assert {card.id for card in deck.cards()} == {"a", "c"}


def test_ids_come_from_content_and_never_change():
    def ids(content):
        return [card.id for card in load_deck(write("a.csv", content)).cards()]

    one, two, twin = ids("title,text\nTé,Hot\nIce,Cold\nTé,Hot\n")
    assert (one, twin) == ("te-5069dbea", "te-5069dbea-2")
    assert ids("count,body,title,note\n3,Cold,Ice,brr\n1,Hot,Te\u0301,\n") == [two, one]


def test_a_bare_table_takes_its_name_and_its_script():
    deck = load_deck(write("نكات.txt", "يشخر بصوت عال\n"))
    assert (deck.id, deck.language, deck.sets[0].template) == ("نكات", "ar", "basic")


def test_a_folder_of_pictures():
    for name in ("Dog 10.jpg", "dog 2.png", "dog 2.webp", "Oma Käthe", "._dog 2.png"):
        picture(f"pets/{name}")
    write("pets/.DS_Store", b"\0\0\0\1Bud1")
    write("pets/Thumbs.db", b"junk")
    assert [(card.id, card.fields["image"]) for card in load_deck("pets").cards()] == [
        ("dog-2", "dog 2.png"),
        ("dog-2-2", "dog 2.webp"),
        ("dog-10", "Dog 10.jpg"),
        ("oma-käthe", "Oma Käthe"),
    ]
    write("pets/Dog 10.dng", b"raw")
    write("pets/cat.psd", b"8BPS")
    (warning,) = warnings("pets")
    assert "cat.psd: pnp cannot read this kind of picture" in warning
    write("pets/cut.jpg", b"")
    assert "cut.jpg: this is named like a picture" in refusal("pets")


CELL = st.text(" ,;|\t\"\n'é0a", max_size=8).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=5))
def test_any_text_survives_a_table(rows):
    name = write("a.csv", csv_bytes([("title", "text"), *rows]))
    assert [(fields["title"], fields["text"]) for fields, _ in cards_in(name)] == rows


PIECES = [
    b"text",
    b"id",
    b"count",
    b"sep=",
    b"\xff\xfe",
    *(bytes([n]) for n in b',;\t"\n\r1 \0\xe9'),
]


@given(st.lists(st.sampled_from(PIECES)).map(b"".join) | st.binary())
def test_any_bytes_give_cards_or_a_message(data):
    with suppress(PnpError):
        assert any(load_deck(write("a.csv", data)).cards())
