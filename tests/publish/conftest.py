from pathlib import Path

import pytest

CORNERS = """
[[layers]]
type = "rect"
fill = "{colour}"

[[layers]]
type = "rect"
fill = "black"
top = 0
%s = 0
width = "40%%"
height = "20%%"
"""
COLOURS = [
    "red",
    "lime",
    "blue",
    "orange",
    "teal",
    "violet",
    "gold",
    "brown",
    "pink",
    "olive",
    "cyan",
]


@pytest.fixture
def corners():
    """A deck of two sizes. Each card has a colour, and one corner black on both sides."""
    Path("deck/templates").mkdir(parents=True)
    Path("deck/templates/front.toml").write_text(CORNERS % "left")
    Path("deck/templates/back.toml").write_text(CORNERS % "right")
    manifest = 'id = "corners"\n'
    sets = [
        ("tall", "poker", "false", 11),
        ("wide", "poker", "true", 2),
        ("small", "mini", "false", 5),
    ]
    for name, size, landscape, count in sets:
        rows = [f"{name}{n},{COLOURS[(n + count) % 11]}" for n in range(count)]
        Path(f"deck/{name}.csv").write_text("\n".join(["id,colour", *rows]))
        manifest += (
            f'[[sets]]\nname = "{name}"\ncards = "{name}.csv"\nsize = "{size}"\n'
            f'landscape = {landscape}\ntemplate = "front"\nback = "back"\n'
        )
    Path("deck/deck.toml").write_text(manifest)
    return "deck"


@pytest.fixture
def table():
    path = Path("dares.csv")
    path.write_text("id,text,count\nsing,Sing a song,1\nhop,Hop twice,2\nbow,Take a bow,1\n")
    return path
