"""Seeded tables, photos and stored games, made once and kept in the benchmark's folder."""

import csv
import random
import shutil

from PIL import Image, ImageChops, ImageDraw

from pnp.games.faces import verbs
from pnp.games.faces.game import GAME
from pnp.records.store import FILE_NAME, Records

WORDS = """draw discard card each player gain lose coin when your turn ends reveal the top deck
opponent may choose another shuffle return hand until next round score point attack defend forest
river tower ancient silver dragon merchant storm ember hidden""".split()  # noqa: SIM905
COLOURS = ["#c0392b", "#2980b9", "#27ae60", "#8e44ad", "#d35400", "#16a085"]
PHOTO_SIZE = (3000, 4000)


def table(folder, count, last_column):
    """A title, twelve words and a colour for each card, and its own `link` or `image`."""
    path, chance = folder / f"{last_column}{count}.csv", random.Random(1)
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["title", "text", "colour", last_column])
        for n in range(count):
            title = f"{chance.choice(WORDS)} {chance.choice(WORDS)} {n}".title()
            text = " ".join(chance.choices(WORDS, k=12)).capitalize() + "."
            link = f"https://example.org/c/demo/{n:05d}-{chance.getrandbits(24):06x}"
            last = link if last_column == "link" else f"photos/{n:03d}.jpg"
            rows.writerow([title, text, COLOURS[n % len(COLOURS)], last])
    return path


def _noise(chance, size):
    return Image.frombytes("RGB", size, chance.randbytes(size[0] * size[1] * 3))


def photos(folder, count):
    """Smooth colour, hard edges, texture and grain, so that they compress like a phone's."""
    if (folder / "photos" / f"{count - 1:03d}.jpg").exists():
        return
    (folder / "photos").mkdir(exist_ok=True)
    chance = random.Random(2)
    grain = _noise(chance, PHOTO_SIZE).convert("L").point(lambda v: v // 14).convert("RGB")
    for n in range(count):
        scene = _noise(chance, (4, 5)).resize((750, 1000))
        pen = ImageDraw.Draw(scene, "RGBA")
        for _ in range(150):
            x, y, radius = chance.randrange(750), chance.randrange(1000), chance.randrange(4, 70)
            pen.circle((x, y), radius, fill=(*chance.randbytes(3), 110))
        texture = _noise(chance, (250, 333)).convert("L").resize(scene.size).convert("RGB")
        scene = Image.blend(scene, texture, 0.18).resize(PHOTO_SIZE, Image.Resampling.BILINEAR)
        ImageChops.add(scene, grain, offset=-9).save(folder / "photos" / f"{n:03d}.jpg", quality=90)


def huge_png(folder):
    """A table of one card, whose picture has 100 megapixels and alpha."""
    if not (picture := folder / "huge.png").exists():
        scene = _noise(random.Random(4), (40, 40)).resize((10_000, 10_000))
        scene.putalpha(Image.linear_gradient("L").resize(scene.size))
        scene.save(picture, compress_level=1)
    (folder / "huge.csv").write_text("title,image\nHuge,huge.png\n")
    return folder / "huge.csv"


def huge_photos(folder):
    """Of 200 megapixels, and plain, so that they are within the limit on an upload's bytes."""
    paths = [folder / "upload.jpg", folder / "upload.png"]
    for path in paths:
        if not path.exists():
            Image.new("RGB", (16_320, 12_240), "tan").save(path, quality=60, compress_level=1)
    return paths


def games(folder, count, start):
    """A PNP_HOME with this many games of twelve turns. `start(home)` opens the first."""
    home = folder / f"games{count}"
    if home.exists():
        return home
    draft = folder / "games-draft"
    shutil.rmtree(draft, ignore_errors=True)
    start(draft)
    records, chance = Records(draft / FILE_NAME), random.Random(3)
    first = records.play(GAME)
    for _ in range(count - 1):
        game = records.start(GAME, first.deck, first.setup.players, first=first.setup.first)
        for _ in range(12):
            picks = [str(chance.randint(1, 6)) for _ in first.setup.players]
            records.enter(GAME, game.id, lambda now, picks=picks: verbs.lineup(now, picks))
    return draft.rename(home)
