"""Pictures that stand in for the reader's photos when the tutorial is followed."""

from pathlib import Path

from PIL import Image, ImageOps

from pnp.cli.main import run
from tools.examples import File

_TEAM = """id,head,expression,glasses,skin,hair,clothes
Priya,long,cheeky,glasses,#bd7f4e,#2c1b18,#f4c542
Tom,short2,suspicious,,#f6cba0,#a55728,#3f5f9e
Mei,bun,calm,glasses2,#edb98a,#2c1b18,#5aa9a3
Olu,flatTop,awe,,#8d5a3b,#2c1b18,#ad4230
"""
_TEMPLATE = 'layers = [{ type = "rect", fill = "#dbe9f2" }, { type = "portrait" }]'


def save_tutorial_photos():
    File("sitters/team.csv", _TEAM).save()
    File("sitters/templates/sitter.toml", _TEMPLATE).save()
    for name in ("Priya", "Tom", "Mei", "Olu"):
        view = ["sitters/team.csv", "--template", "sitter", "--size", "square", "--card", name]
        assert run(["preview", *view, "--dpi", "150", "--out", f"team/{name}.png"]) == 0
        with Image.open(f"team/{name}.png") as preview:
            inside = ImageOps.crop(preview, preview.width // 16)
        inside.save(f"team/{name}.png")
    Path("album").mkdir()
    for name in ("Oma Käthe", *(f"IMG_{2040 + number}" for number in range(16))):
        Image.new("RGB", (450, 600), "teal").save(f"album/{name}.jpg")
