"""The rules, read from their PDFs: what they show, and what they say of the box and the build."""

from pathlib import Path

import numpy as np
import pytest

from tests.printed import INCH, codes_in, file_of, page_image, page_texts

CARDS = "id,title,text\nsing,Sing,Sing a song\nhop,Hop,Hop on one leg\n"
MANIFEST = """id = "dares"
title = "Dares"
texts = "texts.toml"
[[sets]]
name = "dares"
cards = "dares.csv"
[[booklets]]
name = "rules"
chapters = ["rules"]
"""


def rules(pnp, *options):
    path = file_of(pnp("build", "--paper", "letter", "--json", *options).json, "rules")
    return path, page_texts(path)


def own_deck(layout, texts='[rules]\ntitle = "Playing"\nturn = "# A turn\\nDraw a dare."'):
    for name, text in {
        "dares.csv": CARDS,
        "deck.toml": MANIFEST,
        "texts.toml": texts,
        "booklets.toml": layout,
    }.items():
        Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("deck", "count", "shown"),
    [("faces", 7, "The one who ate the cake"), ("face-crime", 6, "Is your suspect wearing")],
)
def test_a_booklet_has_a_cover_real_cards_and_no_half_empty_page(pnp, deck, count, shown):
    path, pages = rules(pnp, deck, "--only", "rules", "--strict")
    assert len(pages) == count
    assert "Ages 10 and up" in pages[0] and "Summary" in pages[-1]
    assert "For example" in pages[2] and shown in pages[2]
    for number in range(1, count + 1):
        image = page_image(path, number, 2 * INCH)
        inked = np.flatnonzero(np.asarray(image).min(axis=(1, 2)) < 250) / 2
        assert inked[0] >= 12.7 and inked[-1] <= 279.4 - 12.7
        assert np.diff(inked).max() < 60
    assert not codes_in(page_image(path, 3, 200))


def test_the_rules_count_the_box_and_give_each_player_a_summary(pnp):
    _, pages = rules(pnp, "--edition", "starter", "--players", 3, "--only", "rules")
    assert all(each in pages[1] for each in ("15 × Men", "42 × Impressions", "18 × Choice cards"))
    assert pages[-1].count("Summary") == 3


def test_an_edition_gets_its_own_title_sets_and_cards(pnp):
    Path("pets.csv").write_text("title,head\n" + "".join(f"Pet {n},afro\n" for n in range(20)))
    Path("deck.toml").write_text(
        'id = "ours"\ntitle = "Our Pets"\nextends = "faces"\nface_sets = ["pets"]\n'
        '[[sets]]\nname = "pets"\ncards = "pets.csv"\ntemplate = "face"\nback = "face-back"\n'
        + "".join(
            f'[[sets]]\nname = "{name}"\nmode = "drop"\n' for name in ("male", "female", "animal")
        )
    )
    _, pages = rules(pnp, "deck.toml", "--only", "rules")
    assert all("Our Pets" in page for page in pages)
    assert "20 × pets" in pages[1].lower() and "Pet 5" in pages[2]
    assert not {"men", "women", "animals", "194"} & set(" ".join(pages).lower().split())


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ((), "flipped on the long edge"),
        (("--backs", "short-edge"), "flipped on the short edge"),
        (("--split",), "print the backs file"),
        (("--backs", "fold"), "Fold each sheet"),
        (("--backs", "none"), "have no backs"),
    ],
)
def test_the_page_on_printing_describes_this_build(pnp, options, said):
    report = pnp(
        "build", "face-crime", "--only", "suspects,rules", "--paper", "a4", "--json", *options
    ).json
    (page,) = [each for each in page_texts(file_of(report, "rules")) if "actual size" in each]
    assert said in page and page.count("actual size") == 1
    assert "Paper: A4" in page and f"Sheets of cards: {report['files'][0]['sheets']}" in page
    assert ("backs go astray" in page) == ("fold" not in options and "none" not in options)


def test_any_deck_can_show_its_cards_and_have_a_cover(pnp):
    own_deck('[covers]\nrules = "booklet-cover"\n[texts]\n"rules.turn" = { cards = ["hop"] }')
    _, (cover, page) = rules(pnp, "deck.toml", "--strict")
    assert "Dares" in cover
    assert "Draw a dare." in page and "Hop on one leg" in page and "Sing" not in page


def test_long_chapters_lose_no_words(pnp):
    texts = "[rules]\n" + "".join(
        f'k{n} = "# Head{n}\\n'
        + "\\n".join(f"- w{n}x{k} " + "word " * 9 * k for k in range(9))
        + '"\n'
        for n in range(8)
    )
    layout = '[texts]\n"rules.k1" = { wide = true, cards = "all" }\n"rules.k2" = { boxed = true }\n'
    own_deck(layout + '"rules.k5" = { cards = ["hop"], new_page = true }', texts)
    _, pages = rules(pnp, "deck.toml")
    found = [word for word in " ".join(pages).split() if word[0] == "w" and word != "word"]
    assert found == [f"w{n}x{k}" for n in range(8) for k in range(9)]


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        ('[texts]\n"rules.tunr" = { wide = true }', 'Did you mean "rules.turn"?'),
        ('[texts]\n"rules.turn" = { cards = ["hopp"] }', 'Did you mean "hop"?'),
        ('[texts]\n"rules.turn" = { picture = "nothing" }', 'no template "nothing"'),
        ('[texts]\n"rules.turn" = { wdie = true }', '"wide"'),
        ('[texts]\n"rules.turn" = { cards = "hop" }', "cards"),
        ('[covers]\nrule = "booklet-cover"', 'Did you mean "rules"?'),
        ("format = 2", "Update pnp"),
        ("[texts", "line 1"),
    ],
)
def test_slips_in_the_layout_name_its_file(pnp, layout, said):
    own_deck(layout)
    result = pnp("check", "deck.toml")
    assert result.code == 1
    assert "booklets.toml" in result.err and said in " ".join(result.err.split())


def test_two_languages_get_a_booklet_each_starting_on_a_fresh_sheet(pnp):
    _, pages = rules(pnp, "--only", "rules", "--lang", "en+es")
    assert "How to play" in pages[0] and "The one who" in pages[2]
    assert pages[7] == "" and "Quien" in pages[8] and "The one who" not in " ".join(pages[8:])
    assert sum("100" in page and "%" in page for page in pages) == 1
