"""Lists of cards in files that are not plain tables."""

import json
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from pnp.base.errors import PnpError, Problems
from pnp.cli.output import worded
from pnp.deck.load import load_deck
from tests.deck.making import ods, ods_row, picture, refusal, texts, warnings, write, xlsx

MOLE, WREN = {"cost": 1.5, "text": "No"}, {"cost": 2, "text": "Sings."}
RECORDS = [{"name": "Mole", **MOLE}, {"name": "Wren", **WREN}]
COLUMNS = {key: [each[key] for each in RECORDS] for key in RECORDS[0]}
ROWS = [list(COLUMNS), *(list(each.values()) for each in RECORDS)]
FLAT = (
    '<?xml version="1.0"?><office:document office:mimetype='
    '"application/vnd.oasis.opendocument.spreadsheet"><table:table table:name="S">'
    f"{''.join(ods_row(*row) for row in ROWS)}</table:table></office:document>"
)
YAML = "base: &b {cost: 2}\ncards:\n- {name: Mole, cost: 1.5, text: No}\n"
YAML += "- name: Wren\n  <<: *b\n  text: Sings.\n"
FILES = {
    "list.json": json.dumps(RECORDS),
    "list.txt": json.dumps(RECORDS, indent=1),
    "named.json": json.dumps({"Mole": MOLE, "Wren": WREN}),
    "columns.json": json.dumps(COLUMNS),
    "numbered.json": json.dumps({key: dict(enumerate(each)) for key, each in COLUMNS.items()}),
    "rows.json": json.dumps(ROWS),
    "wrapped.json": json.dumps({"name": "Garden", "version": 2, "cards": RECORDS}),
    "nested.json": json.dumps(
        [{**each, "cost": None, "stats": {"cost": each["cost"]}} for each in RECORDS]
    ),
    "edited.json": f"// Mine\n[{json.dumps(RECORDS[0])}, {json.dumps(RECORDS[1])},]",
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "list.yaml": YAML,
    "named.yml": "Mole:\n  cost: 1.5\n  text: No\nWren:\n  cost: 2\n  text: Sings.\n",
    "pages.yml": "".join(f"---\n{json.dumps(each)}\n" for each in RECORDS),
    "flat.fods": FLAT,
    "table.md": "| name | cost | text |\n|---|--:|---|\n|Mole|1.5|No|\n|Wren|2|Sings.|\n",
}


def shown(name, *roles):
    return [tuple(map(card.shown, roles)) for card in load_deck(name).cards()]


@pytest.mark.parametrize("name", FILES)
def test_every_shape_of_list_gives_the_same_cards(name):
    cards = shown(write(name, FILES[name]), "title", "stats", "text")
    assert cards == [("Mole", "1.5", "No"), ("Wren", "2", "Sings.")]


def test_groups_of_cards_are_all_printed():
    name = write("a.json", '{"truth": ["Who?", "Why?"], "dare": ["Hop.", "Sing."]}')
    assert shown(name, "subtitle", "text")[1:3] == [("truth", "Why?"), ("dare", "Hop.")]
    assert shown(write("a.yml", "mar: sea\nmar: tide\n"), "back") == [("sea",), ("tide",)]


def test_ankis_export_gives_flash_cards():
    picture("media/wave.png")
    name = write(
        "a.txt",
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        'x1\tSea\t"la <b>ola</b><img src=""wave.png"">"\twave<div>a&nbsp;&lt; b</div>\tt\n'
        "x2\tSea\tEl {{c1::mar::sea}} es azul[sound:a.mp3]\t\t\n",
    )
    assert shown(name, "text", "back", "image") == [
        ("la ola", "wave\na\xa0< b", "media/wave.png"),
        ("El _____ (sea) es azul", "El mar es azul", ""),
    ]


def test_quotes_that_no_program_would_write_are_read_as_typed():
    name = write("a.csv", 'title,text\na,"Hi" she said\nb,"One, two" \nc,"A \\"b\\", c"\n')
    assert texts(name) == ['"Hi" she said', "One, two", 'A "b", c']


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '[\n{"name": "Mole"\n"cost": 1}]', "line 3: this is not valid JSON"),
        ("a.csv", "{'name': 'Mole'},\n{'name' 'Wren'}", "not valid JSON"),
        ("a.yaml", "- name: Mole\n text: [Hit\n", "line 2: this is not valid YAML"),
        ("a.json", '{"cards": []}', "no list of cards"),
        ("a.json", "[" * 100_000, "20 levels"),
        ("a.yaml", "[" * 50 + "]" * 50, "20 levels"),
        (
            "a.yaml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30)),
            "500,000 values",
        ),
        ("a.toml", '[[cards]]\nname = "Mole"\n[[cards]]\nname = "Wren"', "cards in TOML"),
        ("a.toml", "[mole]\ncost = 1\n[wren]\ncost = 2", "cards in TOML"),
        ("a.toml", "[cards.mole]\ncost = 1\n[cards.wren]\ncost = 2", "cards in TOML"),
        ("a.toml", '[[set]]\ncards = "a.csv"\n[[set]]\ncards = "b.csv"', 'Did you mean "sets"'),
        ("a.xml", "<cards/>", "this is XML"),
        ("a.csv", "<!DOCTYPE html><p>Sign in", "this is a web page"),
        ("a.apkg", b"PK\x03\x04", "Notes in Plain Text"),
        ("a.numbers", b"PK\x03\x04", "a Numbers spreadsheet"),
        ("a.txt", "%PDF-1.7", "this is a PDF"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_what_cannot_be_read_is_refused_by_name(name, content, message):
    assert message in refusal(write(name, content))


def test_a_workbook_says_which_sheet_it_took(pnp):
    rows = [["Name", "Cost"], ["Mole", 1]]
    xlsx("a.xlsx", About=[["Read me"], ["first"]], Day=rows, Night=[rows[0], ["Owl", 2]])
    (warning,) = warnings("a.xlsx")
    assert (
        'only the sheet "Day" was read, and not "Night". For another, use --sheet Night' in warning
    )
    assert "Owl" in pnp("cards", "a.xlsx", "--sheet", "Night").out


@pytest.mark.parametrize(("column", "name"), [(0, "A1048576"), (8, "I1048576")])
def test_a_stray_cell_is_named_and_is_no_card(column, name):
    with Workbook("a.xlsx", {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "Mole"])
        sheet.write_column(500, 0, ["Wren", "Toad", "Newt", "Owl"])
        sheet.write(1_048_575, column, "x")
        book.add_worksheet().write(1_048_575, 16_383, "y")
    gap = '<table:table-row table:number-rows-repeated="1048573"/>'
    ods("a.ods", ods_row("text"), ods_row("Mole"), gap, ods_row(*[""] * column, "x"))
    assert texts("a.xlsx") == ["Mole", "Wren", "Toad", "Newt", "Owl"]
    assert texts("a.ods") == ["Mole"]
    for file in ("a.xlsx", "a.ods"):
        (warning,) = warnings(file)
        assert f'{name} ("x")' in warning


def test_a_failed_formula_that_nothing_prints_stops_nothing():
    assert texts(write("a.csv", "text,balance\nMole,#REF!\n")) == ["Mole"]


def test_dates_read_the_same_from_either_epoch():
    for from_1904, days in ((False, 47985), (True, 47985 - 1462)):
        with Workbook("a.xlsx", {"date_1904": from_1904}) as book:
            sheet = book.add_worksheet()
            sheet.write(0, 0, "text")
            sheet.write(1, 0, days, book.add_format({"num_format": "d mmm"}))
            sheet.write(2, 0, 1.5, book.add_format({"num_format": "[h]:mm"}))
        assert texts("a.xlsx") == ["2031-05-17", "1 day, 12:00:00"]


JUNK = [
    *(bytes([each]) for each in b"[]{}\",:;\t\n-&*#<>|0 \\'"),
    *(b"99999999999", b"\\ud800", b"null", b"id", b"count", b"back", b"image", b"a.png", b"1e999"),
    "²".encode(),
]


def mangled(data, dice):
    data = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at, other = dice.randrange(len(data) + 1), dice.randrange(len(data) + 1)
        piece = dice.choice([b"", dice.choice(JUNK), data[other : other + dice.randint(1, 30)]])
        data[at : at + dice.choice([0, 0, 1, 5])] = piece
    return bytes(data)


def mangled_file(dice):
    name = dice.choice([*FILES, "anki.txt", "a.csv", "a.xlsx", "a.ods"])
    if name in ("a.xlsx", "a.ods"):
        whole = (
            xlsx("b.xlsx", S=ROWS)
            if name == "a.xlsx"
            else ods("b.ods", *(ods_row(*r) for r in ROWS))
        )
        with zipfile.ZipFile(whole) as old, zipfile.ZipFile(name, "w") as new:
            for part in old.namelist():
                new.writestr(
                    part, mangled(old.read(part), dice) if dice.random() < 0.2 else old.read(part)
                )
        return name
    plain = (
        "#separator:tab\n#tags column:3\na<br>\t{{c1::b}}\tc\n"
        if name == "anki.txt"
        else "Card,Amount,Back\nA,1,b\nC,2,d\n"
    )
    return write(name, mangled(FILES.get(name, plain).encode(), dice))


def test_any_damage_gives_cards_or_a_message():
    dice = random.Random(1)
    for _ in range(250):
        problems = Problems()
        with suppress(PnpError):
            deck = load_deck(name := mangled_file(dice), problems=problems)
            assert any(deck.cards()) or problems.errors, Path(name).read_bytes()
        "".join(map(worded, problems.errors + problems.warnings)).encode()
