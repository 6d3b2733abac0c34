import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.base.errors import Place, PnpError, Problems
from pnp.deck.catalogs import Entry, catalog_bytes, read_catalog
from pnp.deck.decoding import Reading
from pnp.deck.languages import fallback_chain, normalise_language
from pnp.deck.load import load_deck
from tests.deck.making import FORMAT_1, ONE_SET, deck, refusal, texts, warnings, write


def translated(name, rows):
    return write(name, f"id,translation\n{rows}\n")


@pytest.mark.parametrize(
    ("typed", "code"),
    [("pt_br", "pt-BR"), (" ES ", "es"), ("zh-hant-tw", "zh-Hant-TW"), ("de_DE.UTF-8", "de-DE")],
)
def test_language_codes_are_forgiven(typed, code):
    assert normalise_language(typed) == code


@pytest.mark.parametrize("typed", ["../es", "Spanish", "en+es+fr"])
def test_other_text_is_no_language(typed):
    assert f'"{typed}"' in refusal(deck(), language=typed)


def test_the_fallback_chain():
    assert fallback_chain("es-MX", ["es", "et"]) == ("es-MX", "es")
    assert fallback_chain("pt", ["pt-BR"]) == ("pt", "pt-BR")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", ["=1+1 cabos", "Siempre tarde"]),
        ("fr", ["=1+1 cordes", "Toujours en retard"]),
        ("de", ["=1+1 Taue", "Immer zu spät"]),
    ],
)
def test_format_1_translations_open(language, words):
    assert texts(str(FORMAT_1), language=language) == words
    assert "out of date for 1 text (ferry.text)" in warnings(str(FORMAT_1), language=language)[1]


def test_a_missing_translation_falls_back_with_one_counted_warning():
    name = deck(cards="id,text\na,Snores\nb,Swears\nc,Sings\n")
    translated("party/locales/pt_br.csv", "a.text,Ronca")
    translated("party/locales/pt.csv", "a.text,Ressona\nb.text,Pragueja")
    cards = list(load_deck(name, language="pt_br").cards())
    assert [(each.text, each.language) for card in cards for each in card.wordings["text"]] == [
        ("Ronca", "pt-BR"),
        ("Pragueja", "pt"),
        ("Sings", "en"),
    ]
    assert cards[1].wordings["text"][0].place == Place(str(Path("party/locales/pt.csv"))).at_row(3)
    assert [card.code for card in cards] == [card.code for card in load_deck(name).cards()]
    (warning,) = warnings(name, language="pt-BR")
    assert "missing for 2 texts (b.text, c.text), leaving 1 in pt and 1 in en" in warning


def test_a_language_that_the_deck_lacks_brings_a_list_of_those_it_has():
    translated(f"{deck()}/locales/ja.csv", "a.text,いびき")
    assert "The deck has ja." in warnings("party", language="jp")[0]
    assert "The deck has" not in warnings("party", language="ja")[0]


def test_the_decks_own_language_needs_no_translation():
    assert warnings(deck(), language="en-GB") == ()


def test_two_languages_share_a_card():
    file = Path(translated("mine.csv", "a.text,Ronca\nb.text,Jura\ntitle,Fiesta"))
    both = load_deck(deck(), language="en+es", translations=file)
    card = next(both.cards())
    assert (both.languages, both.title, card.fields["text"]) == (("en", "es"), "party", "Snores")
    assert [each.text for each in card.wordings["text"]] == ["Snores", "Ronca"]


def test_skip_drops_a_card_and_the_rest_keep_their_numbers():
    name = deck(cards="id,title,text\na,Nap,Snores\nb,,Swears\n")
    translated("party/locales/es.csv", "a.text,[Skip]\nb.text,Jura")
    assert [(card.id, card.position) for card in load_deck(name, language="es").cards()] == [
        ("b", 2)
    ]
    assert warnings(name, language="es") == ()


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("Navega {pista}", "has lost {track}"),
        ("{track} {mar}", "has {mar}"),
        ("[skip]", "only a card"),
    ],
)
def test_a_text_that_cannot_be_printed_is_reported_and_not_used(translation, fault):
    options = {"translations": Path(translated("it.csv", f"rules.goal,{translation}"))}
    assert load_deck(str(FORMAT_1), **options).texts["rules.goal"].language == "en"
    assert fault in warnings(str(FORMAT_1), **options)[0]


def test_inherited_text_keeps_its_translation_unless_replaced():
    deck("base")
    translated("base/locales/es.csv", "a.text,Ronca\nb.text,Jura")
    top = 'extends = "../base"'
    deck("more", "id,text\nc,Canta\n", f'{top}\nlanguage = "es"', ONE_SET + 'mode = "add"')
    translated("more/locales/es.csv", "b.text,Maldice")
    assert texts("more") == ["Ronca", "Maldice", "Canta"]
    assert texts(deck("other", "id,text\na,Whistles\n", top), language="es") == ["Whistles"]


def test_a_copied_card_keeps_its_translation_until_it_is_reworded():
    write("base/locales/es.csv", "id,source,translation\na.text,Snores,Ronca\nb.text,Swears,Jura")
    deck("base")
    deck("copy", "id,text\na,Snores\nb,Sings\n", 'extends = "../base"')
    assert texts("copy", language="es") == ["Ronca", "Sings"]


@pytest.mark.parametrize(
    ("name", "typed"), [("party", "party"), ("our party", '"our party"'), ("faces", "./faces")]
)
def test_a_warning_gives_the_command_as_it_is_typed(name, typed):
    (warning,) = warnings(f"./{deck(name)}", language="es")
    assert warning.endswith(f"pnp locale export {typed} --lang es")


@pytest.mark.parametrize(("source", "stale"), [("m? caf?", 0), ("m2 cafe", 0), ("m2 c?fe", 1)])
def test_what_a_code_page_lacks_does_not_date_a_translation(source, stale):
    file = Path(write("ru.csv", f"id;source;translation\na.text;{source};Кафе\n", "cp1251"))
    found = warnings(deck(cards="id,text\na,m² café\n"), translations=file)
    assert sum("out of date" in warning for warning in found) == stale


def test_letters_lost_in_saving_are_never_printed():
    file = Path(translated("ru.csv", "a.text,?????? ??????!\nb.text,Что??"))
    assert texts(deck(), translations=file) == ["Snores", "Что??"]
    assert "letters became ???" in warnings("party", translations=file)[0]


@pytest.mark.parametrize(
    ("language", "page", "word"),
    [
        ("pl", "cp1250", "Głośno"),
        ("ru", "cp1251", "Храпит"),
        ("ar", "cp1256", "يشخر"),
        ("ja", "cp932", "いびき"),
    ],
)
def test_a_returned_file_in_its_languages_old_code_page(language, page, word):
    file = Path(write("back.csv", f"Translation;ID\r\n;b.text’s\r\n{word};a.text\r\n", page))
    assert texts(deck(), language=language, translations=file) == [word, "Swears"]
    assert f'{page}. If "{word}"' in warnings("party", language=language, translations=file)[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("x.csv", "id,spanish\na.text,Ronca\n", "no column called translation"),
        ("x.csv", "id,translation\na.text,Ronca\na.text,Jura\n", "another translation in row 2"),
        ("x.csv", "id,source,translation\n,Snores,Ronca\n", "row 2: this translation has no id"),
        ("x.csv", "id,translation\na.text,#NAME?\n", "formula with no result"),
        ("x.po", 'msgctxt "a.text"\nmsgid "Snores"\nmsgstr "Ronca\n', "line 3: this is not a PO"),
        ("x.po", 'msgstr "Ronca"\n', "Syntax error"),
    ],
)
def test_faults_in_a_returned_file(name, content, message):
    assert message in refusal(deck(), language="es", translations=Path(write(name, content)))


def test_a_mistyped_id_matches_nothing_and_is_pointed_out():
    file = Path(write("es.csv", "id,source,translation\na.txet,Snores,Ronca\n"))
    assert texts(deck(), translations=file) == ["Snores", "Swears"]
    assert 'Did you mean "a.text"?' in warnings("party", translations=file)[0]


def test_a_card_and_a_text_cannot_share_a_translation_id():
    shutil.copytree(FORMAT_1, "harbour")
    write("harbour/boats.csv", "id,title\ntug,Tug\nrules,Rule book\n")
    assert '"rules.title" also names' in refusal("harbour", language="es")


TEXT = st.text("'=+-@07.,; \"\n\\é#<>_", min_size=1).map(str.strip).filter(bool)


@pytest.mark.parametrize("name", ["x.csv", "x.xlsx", "x.po"])
@given(source=TEXT, translation=TEXT)
def test_any_text_comes_back_as_it_left(name, source, translation):
    entry = Entry("007.text", source, translation, "", Place(""))
    write(name, catalog_bytes([entry], Path(name), "es", "Party"))
    back = read_catalog(Path(name), Reading(Problems()))["007.text"]
    assert (back.source, back.translation) == (source, translation)


def test_a_line_separator_inside_a_po_text_is_a_line_break():
    file = Path(write("es.po", 'msgctxt "a.text"\nmsgid "Snores"\nmsgstr "Ron\u2028ca"\n'))
    assert texts(deck(), translations=file)[0] == "Ron\nca"


PO_LINES = [
    'msgctxt "a.text"',
    'msgid "x"',
    'msgstr "y"',
    'msgstr[0] "y"',
    '"z"',
    "#, fuzzy",
    "#|",
    "#~",
    "#| x",
    "",
]


@given(st.lists(st.sampled_from(PO_LINES) | st.text(max_size=4)).map("\n".join))
def test_any_po_file_gives_a_deck_or_a_message(content):
    with suppress(PnpError):
        assert len(texts(deck(), translations=Path(write("es.po", content)))) == 2
