"""Input just past each stated limit, with the command that meets it and what it must say."""

import io
import struct
import zipfile
import zlib

from PIL import Image

SET = '[[sets]]\nname = "cards"\ncards = "cards.csv"\n'


def _deck(folder, manifest=SET, table="text\nHello\n"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "deck.toml").write_text(manifest)
    (folder / "cards.csv").write_text(table)
    return ["build", folder, "--out", folder / "out"]


def table(folder):
    return _deck(folder, table="text\n" + ("x" * 4999 + "\n") * 10_001), "50 MB"


def workbook_that_unpacks_to_too_much(folder):
    import xlsxwriter

    folder.mkdir(parents=True, exist_ok=True)
    with xlsxwriter.Workbook(folder / "small.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["text", "Hello"])
    with (
        zipfile.ZipFile(folder / "small.xlsx") as small,
        zipfile.ZipFile(folder / "cards.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as large,
    ):
        for name in small.namelist():
            with large.open(name, "w") as part:
                part.write(small.read(name))
                for _ in range(600 * name.endswith("sheet1.xml")):
                    part.write(b" " * 1_000_000)
    return ["build", folder / "cards.xlsx", "--out", folder / "out"], "limit"


def manifest(folder):
    return _deck(folder, SET + "#" * 1_000_000), "1 MB"


def template(folder):
    command = _deck(folder, SET + 'template = "large.toml"\n')
    (folder / "large.toml").write_text("#" * 1_000_001)
    return command, "1 MB"


def decks_extended(folder):
    _deck(folder / "0")
    for n in range(1, 10):
        command = _deck(folder / str(n), f'extends = "../{n - 1}"\n')
    return command, "8"


def templates_extended(folder):
    for n in range(10):
        command = _deck(folder, SET + f'template = "{n}.toml"\n')
        (folder / f"{n}.toml").write_text(f'extends = "{n - 1}.toml"' if n else "")
    return command, "8 deep"


def cell(folder):
    return _deck(folder, table="text\n" + "x" * 5001), "5,000"


def copies(folder):
    return _deck(folder, table="text,count\nHello,1001\n"), "1,000"


def cards(folder):
    return _deck(folder, table="text\n" + "".join(f"Card {n}\n" for n in range(50_001))), "50,000"


def cards_by_the_million(folder):
    return _deck(folder, table="text\n" + "a\n" * 20_000_000), "50,000"


def cards_by_copies(folder):
    return _deck(folder, table="text,count\n" + "".join(f"{n},1000\n" for n in range(51))), "50,000"


def picture(folder):
    command, small = _deck(folder, table="image\nhuge.png\n"), io.BytesIO()
    Image.new("RGB", (1, 1)).save(small, "PNG")
    data = bytearray(small.getvalue())
    data[16:24] = struct.pack(">II", 16_000, 16_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (folder / "huge.png").write_bytes(data)
    return command, "250 megapixels"


def detectives(folder):
    return ["case", "new", *(f"Agent{n}" for n in range(65))], "64"


def json_list(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cards.json").write_text("[" + "[]," * 3_000_000 + "[]]")
    return ["build", folder / "cards.json", "--out", folder / "out"], "500,000"


def cells(folder):
    header = ",".join(["text", *(f"c{n}" for n in range(200))])
    return _deck(folder, table=f"{header}\n" + "a\n" * 30_000), "5,000,000"


def header_stretched_over_whole_rows(folder):
    header = ",".join(["title", "text", *(f"Column{n}" for n in range(1, 16_383))])
    rows = "".join(f"Card {n},Hello\n" for n in range(500))
    return ["check", _deck(folder, table=f"{header}\n{rows}")[1] / "cards.csv"], None


def stray_cell_at_the_end_of_each_sheet(folder):
    import xlsxwriter

    folder.mkdir(parents=True, exist_ok=True)
    with xlsxwriter.Workbook(folder / "cards.xlsx", {"constant_memory": True}) as book:
        for _ in range(12):
            sheet = book.add_worksheet()
            sheet.write_column(0, 0, ["text", *(f"Card {n}" for n in range(10))])
            sheet.write("I1048576", "x")
    return ["check", folder / "cards.xlsx"], "I1048576"


ACCIDENTS = (header_stretched_over_whole_rows, stray_cell_at_the_end_of_each_sheet)
"""Small files that look huge, and must print."""
CASES = (
    table, workbook_that_unpacks_to_too_much, manifest, template, decks_extended,
    templates_extended, cell, copies, cards, cards_by_the_million, cards_by_copies, picture,
    detectives, json_list, cells,
)  # fmt: skip
