import io
import json
from importlib.resources import files

import pytest
import resvg_py
from dicebear import Avatar, Style
from PIL import Image

from pnp.art.people import portrait
from pnp.base.errors import PnpError
from tests.art.looking import difference, look


@pytest.fixture(scope="module")
def style():
    return Style(json.loads((files("dicebear_styles") / "open-peeps.json").read_bytes()))


@pytest.mark.parametrize(
    ("head", "expression", "beard", "glasses"),
    [
        ("noHair3", "lovingGrin1", "full4", "glasses4"),
        ("bun", "awe", "", ""),
        ("afro", "rage", "moustache8", "eyepatch"),
        ("cornrows", "smileLOL", "", "sunglasses"),
    ],
)
def test_a_portrait_looks_like_dicebears_own(style, head, expression, beard, glasses):
    colours = {"skin": "#d39863", "hair": "#3f8fe0", "clothes": "#4c9a62"}
    ours = portrait(dict(colours, head=head, expression=expression, beard=beard, glasses=glasses))
    options = {
        "headVariant": [head],
        "expressionVariant": [expression],
        "facialHairVariant": [beard or "chin"],
        "facialHairProbability": 100 * bool(beard),
        "accessoriesVariant": [glasses or "glasses"],
        "accessoriesProbability": 100 * bool(glasses),
        "maskProbability": 0,
        "skinColor": [colours["skin"]],
        "headContrastColor": [colours["hair"]],
        "clothingColor": [colours["clothes"]],
    }
    svg = Avatar(style, options).to_string()
    png = resvg_py.svg_to_bytes(svg_string=svg, width=704, height=704, background="white")
    theirs = Image.open(io.BytesIO(bytes(png))).convert("RGB")
    assert difference(look(ours, theirs.width), theirs) < 0.0002


def test_blanks_give_a_person_on_no_background():
    image = look(portrait({"head": " ", "beard": ""}), paper="blue")
    assert image.getpixel((5, 5)) == (0, 0, 255)
    assert image.getpixel((100, 180)) == (0xED, 0xB9, 0x8A)


def test_the_ink_is_shared_between_colourings():
    one = portrait({"head": "dreads1", "skin": "tan", "clothes": "red"})
    other = portrait({"head": "DREADS1", "skin": "#a46a3f", "clothes": "teal"})
    shared = sum(len(part.operators) for part in set(one.parts) & set(other.parts))
    assert shared > 0.7 * sum(len(part.operators) for part in one.parts)
    assert len({part.key for part in one.parts + other.parts}) == len({*one.parts, *other.parts})


def test_every_mistake_is_reported_with_a_suggestion():
    with pytest.raises(PnpError) as raised:
        portrait({"head": "mohwak", "glasses": "eyepach", "skin": "#12"})
    head, glasses, skin = raised.value.messages
    assert head == 'there is no head called "mohwak". Did you mean "mohawk"?'
    assert '"eyepatch"' in glasses
    assert "not a colour" in skin
