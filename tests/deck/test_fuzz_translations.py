"""However a translation file is mangled, it is read or refused: `FUZZ=3000` tries more."""

import os
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from pnp.base.errors import PnpError, Problems
from pnp.deck.exchange import Exchange
from pnp.deck.load import load_deck
from pnp.library.translating import import_words
from tests.deck.making import FORMAT_1

TRIES = int(os.environ.get("FUZZ", "40"))
PIECES = [
    *(
        b'"',
        b",",
        b";",
        b"\n",
        b"\r",
        b"\0",
        b"\\",
        b"{",
        b"}",
        b"{track}",
        b"\xff",
        b"\xef\xbb\xbf",
    ),
    *(b"[skip]", b"[different joke]", b"\n,,Added\n", b"\nnew:boats:,,x\n", b"\nnew:,,x\n"),
    *(b"\npages:,,x\n", b"msgid ", b'\nmsgctxt "title"\n', b'\nmsgid_plural "x"\n', b"#, fuzzy\n"),
    *(b'\nmsgid "a"\nmsgstr "b"\n', b"charset=rot13", b"\n#~ ", b"\n#| ", "\u2028".encode()),
]


def mangled(data, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.choice(PIECES) + data[at + chance.choice((0, 0, 1, 9)) :]
    return data


@pytest.mark.parametrize("name", ["es.csv", "fr.po", "de.xlsx"])
def test_a_mangled_translation_is_read_or_refused(name):
    shutil.copytree(FORMAT_1, "deck")
    sound, chance, read = (FORMAT_1 / "locales" / name).read_bytes(), random.Random(name), 0
    file = Path(name).with_stem("cs")
    for number in range(TRIES):
        file.write_bytes(mangled(sound, chance) if number else sound)
        with suppress(PnpError):
            deck = load_deck("deck", language=chance.choice(("cs", "en+cs")), translations=file)
            assert all(isinstance(text, str) for c in deck.cards() for text in c.fields.values())
            import_words(Exchange("deck", Problems()), "cs", file, Problems())
            read += 1
        # Whatever an import has stored must open again.
        load_deck("deck", language="cs")
        shutil.rmtree("deck/locales")
        Path("deck/locales").mkdir()
    assert 0 < read < TRIES
