"""`pnp crop`, with a small network of our own that takes a white square for a face."""

import hashlib
import io
import struct
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pnp.art import face_finder
from pnp.art.cropping import parse_crop
from pnp.art.networks import Network
from pnp.deck.load import load_deck
from tests.deck.making import ONE_SET, deck, write, xlsx


def varint(number):
    number &= 2**64 - 1
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, *values):
    def one(value):
        if isinstance(value, int):
            return varint(number << 3) + varint(value)
        data = value.encode() if isinstance(value, str) else value
        return varint(number << 3 | 2) + varint(len(data)) + data

    return b"".join(map(one, values))


def tensor(name, values, kind="<f4"):
    array = np.asarray(values, kind)
    head = field(1, *array.shape) + field(2, 1 if kind == "<f4" else 7)
    return field(5, head + field(8, name) + field(9, array.tobytes()))


def node(operation, inputs, output, **settings):
    named = [field(1, name) + field(8, *values) for name, values in settings.items()]
    return field(1, field(1, *inputs) + field(2, output) + field(4, operation) + field(5, *named))


def network(*parts):
    return field(7, b"".join(parts) + field(11, field(1, "input")))


def square_finder():
    """Like YuNet, it gives scores and boxes on three grids. Only its finest ever fires."""
    parts = [tensor("one", [1, -1, 1], "<i8"), tensor("four", [1, -1, 4], "<i8")]
    for stride in (8, 16, 32):
        bright = np.full((1, 3, 8, 8), 100 / 192 / 255 * (stride == 8))
        heads = {
            "cls": (bright, [-90], "one"),
            "obj": (0 * bright, [20], "one"),
            "bbox": (np.zeros((4, 3, 8, 8)), [0.5, 0.5, 2.5, 2.5], "four"),
        }
        for head, (weights, bias, shape) in heads.items():
            name = f"{head}_{stride}"
            parts += [
                tensor(f"{name}w", weights),
                tensor(f"{name}b", bias),
                node("Conv", ["input", f"{name}w", f"{name}b"], f"{name}c", strides=[stride] * 2),
                node("Transpose", [f"{name}c"], f"{name}t", perm=[0, 2, 3, 1]),
                node("Reshape", [f"{name}t", shape], name if head == "bbox" else f"{name}r"),
            ]
            parts += [] if head == "bbox" else [node("Sigmoid", [f"{name}r"], name)]
    return network(*parts)


def photo(name, *spots):
    image = Image.new("RGB", (960, 640), "navy")
    for x, y in spots:
        image.paste("white", (x, y, x + 8, y + 8))
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    image.save(name)


def middles(name):
    """By id, the column of pixels on which its crop is centred."""
    crops = {card.id: card.fields.get("image_crop") for card in load_deck(name).cards()}
    return {
        key: text and round(480 * sum(parse_crop(text)[::2]), -1) for key, text in crops.items()
    }


@pytest.fixture
def crop(pnp):
    return lambda name: pnp("crop", name, "--model", write("model.onnx", square_finder()))


def test_the_network_convolves_pools_and_enlarges():
    x = np.arange(32, dtype="f4").reshape(1, 2, 4, 4)
    kernels = np.zeros((2, 1, 3, 3))
    kernels[0, 0, 1, 2], kernels[1, 0, 0, 1] = 1, -1
    data = network(
        tensor("w", kernels),
        tensor("b", [0, 20]),
        field(
            5, field(1, 4) + field(2, 1) + field(8, "s") + field(4, struct.pack("<4f", 1, 1, 2, 2))
        ),
        node("Conv", ["input", "w", "b"], "c", group=[2], pads=[1] * 4),
        node("Relu", ["c"], "r"),
        node("MaxPool", ["r"], "p", kernel_shape=[2, 2], strides=[2, 2]),
        node("Resize", ["p", "", "s"], "e"),
        node("Add", ["e", "input"], "out"),
    )
    pooled = np.array([[[[6, 7], [14, 15]], [[20, 20], [0, 0]]]])
    assert (Network(data).run(x)["out"] == x + pooled.repeat(2, 2).repeat(2, 3)).all()


def test_each_person_in_a_folder_gets_a_row_once(crop):
    photo("album/Ann.png", (296, 200))
    photo("album/IMG_7.png", (696, 304), (200, 304))
    photo("album/Rex.png")
    result = crop("album")
    assert middles("album") == {"ann": 300, "img-7": 200, "img-7-2": 700, "rex": None}
    assert "Rex.png" in result.out.partition("nobody")[2]
    table = Path("album/framing.csv").read_bytes()
    assert "Framed 0 faces" in crop("album").out
    assert Path("album/framing.csv").read_bytes() == table
    photo("album/Zoe.png", (496, 200))
    crop("album")
    assert middles("album")["zoe"] == 500


def test_a_table_keeps_its_codes_its_form_and_what_a_person_set(crop):
    photo("a.png", (296, 200))
    photo("b.png", (200, 304), (696, 304))
    kept = '"Zoë";a.png;2\r\n'
    write("list.csv", f"Name;Photo;Image Zoom\r\n{kept}Ann;a.png;\r\nUs;b.png;\r\n", "cp1252")
    before = [card.code for card in load_deck("list.csv").cards()]
    assert crop("list.csv").code == 0
    assert [card.code for card in load_deck("list.csv").cards()][:3] == before
    assert list(middles("list.csv").values()) == ["", 300, 200, 700]
    assert kept.encode("cp1252") in Path("list.csv").read_bytes()


def test_rows_that_share_a_photo_get_its_people_from_left_to_right(crop):
    photo("d/b.png", (200, 304), (496, 304), (800, 304))
    crop(deck("d", "id,image,image_crop\nann,b.png,10 30 20 40\nbob,b.png,\ncy,b.png,\n"))
    assert middles("d") == {"ann": 190, "bob": 500, "cy": 800}


def test_a_turned_photo_is_searched_as_it_will_be_printed(crop):
    photo("d/a.png", (296, 200))
    crop(deck("d", "id,image,image_turn\nann,a.png,180\n"))
    assert middles("d") == {"ann": 660}


def test_a_workbook_is_written_unless_that_would_harm_it(crop):
    photo("d/b.png", (200, 304), (696, 304))
    rows = [["id", "title", "image"], ["us", "007", "b.png"]]
    xlsx("d/a.xlsx", Notes=[["Buy card"]], People=rows)
    crop(deck("d", sets=ONE_SET.replace("cards.csv", "a.xlsx") + 'sheet = "People"'))
    assert middles("d") == {"us": 200, "us-2": 700}
    assert [card.name for card in load_deck("d").cards()] == ["007", "007"]
    before = Path(xlsx("d/a.xlsx", Notes=[["=1+1"]], People=rows)).read_bytes()
    assert "without harming" in crop("d").err
    assert Path("d/a.xlsx").read_bytes() == before


def test_the_model_is_fetched_only_when_agreed_and_only_if_it_is_the_right_one(pnp, monkeypatch):
    photo("album/Ann.png", (296, 200))
    model, asked = square_finder(), []
    monkeypatch.setattr(
        "urllib.request.urlopen", lambda url, timeout: asked.append(url) or io.BytesIO(model)
    )
    monkeypatch.setattr(sys, "stdin", io.StringIO("\nyes\n"))
    assert ("--model" in pnp("crop", "album").err, asked) == (True, [])
    assert "another file" in pnp("crop", "album").err
    monkeypatch.setattr(face_finder, "MODEL_SHA256", hashlib.sha256(model).hexdigest())
    assert pnp("crop", "album", "--yes").code == 0
    photo("team/Bob.png", (496, 200), (800, 200))
    assert "Framed 2 faces" in pnp("new", "ours", "--from", "faces", "team").out
    assert "Framed 1 face," in pnp("new", "cast", "--from", "face-crime", "team").out
    assert asked == [face_finder.MODEL_URL] * 2


def test_a_wrong_model_or_a_missing_extra_is_explained(pnp, monkeypatch):
    photo("album/Ann.png")
    assert "not the model" in pnp("crop", "album", "--model", "album/Ann.png").err
    monkeypatch.setattr(face_finder, "find_spec", lambda name: None)
    assert "[faces]" in pnp("crop", "album").err
