"""Any manifest gives cards or a message. For a longer run, set PNP_FUZZ to a number of cases."""

import os
import random

from pnp import PnpError, check, load
from tests.deck.making import deck, picture, write

ODD = [
    '""',
    "0",
    "-1",
    "true",
    "[]",
    '[""]',
    "{}",
    '"\\u0000"',
    '"{"',
    '".."',
    '"' + "x" * 300 + '"',
]
TOP = {
    "extends": ['"../base"', '"../base/cards.csv"', '"photos"', '"."'],
    "title": ['"{title} *"', '"עברית"', '"a\\nb"'],
    "language": ['"es"', '"ar"'],
    "game": ['"faces"', '"face-crime"'],
    "players": ["1", "64"],
    "face_sets": ['["cards"]', '["new", "new"]', '["new", "cards"]'],
    "icons": ['{ T = "star" }', '{ "" = "x.svg" }'],
    "dedication": ['"For {you}"'],
    "box_picture": ['"photos/Ann.png"', '"cards.csv"', '"photos"'],
    "texts": ['"deck.toml"', '"cards.csv"'],
    "editions": ['{ small = { cards = ["a"] } }', "{ small = { new = 0, players = 2 } }"],
}
SET = {
    "cards": ['"cards.csv"', '"cards.csv"', '"photos"', '"."', '"deck.toml"', '"photos/Ann.png"'],
    "mode": ['"add"', '"add"', '"drop"', '"replace"'],
    "title": ['"Pets"'],
    "edition": ['"small"'],
    "template": ['"face"', '"{title}"', '"finished"', '"finished-bleed"'],
    "back": ['"face-back"', '"{text}"'],
    "size": ['"mini"', '"20x20mm"', '"300x12mm"'],
    "shape": ['"round"', '"hex"'],
    "landscape": ["true"],
    "markup": ["true"],
    "names": ["true"],
    "sheet": ['"One"'],
    "translate": ['["image"]', '["count"]'],
    "columns": [
        '{ title = "text" }',
        '{ id = "title", stats = ["text", "id"] }',
        '{ count = "id" }',
    ],
    "defaults": [
        "{ image_zoom = 0.1, image_turn = 45 }",
        '{ image_crop = "99 99 2 2" }',
        "{ focus = nan }",
    ],
}
TABLES = [
    "id,title,text,count\na,,New,\nb,,,0\nc,Sea,,2\n",
    "id,count\na,0\nb,0\n",
    "id,image,image_zoom,image_turn\na,Ann,20,-1\na,photos/Ann.png,,\n",
    "Name,Photo\nAnn,Ann.png\n",
    "id,text\n",
]


def some(keys, chance, dice):
    return "".join(
        f"{key} = {dice.choice(ODD if dice.random() < 0.03 else values)}\n"
        for key, values in keys.items()
        if dice.random() < (0.8 if key in ("cards", "extends") else chance)
    )


def test_any_manifest_is_checked_without_a_fault():
    deck("base", top='editions.small.cards = ["a"]')
    picture("d/photos/Ann.png")
    loaded = 0
    for seed in range(int(os.environ.get("PNP_FUZZ", "60"))):
        dice = random.Random(seed)
        names = dice.sample(["cards", "new"], dice.randint(1, 2))
        sets = "".join(f'[[sets]]\nname = "{name}"\n{some(SET, 0.15, dice)}' for name in names)
        write("d/deck.toml", some(TOP, 0.12, dice) + sets)
        write("d/cards.csv", dice.choice(TABLES))
        try:
            found = check(load("d", lang=dice.choice([None, "es", "en+es"])))
            loaded += 1
        except PnpError as error:
            found = error.problems
        assert all(each.kind and each.message for each in found), seed
    assert loaded > 5
