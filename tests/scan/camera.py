"""Simulated photos of a table, with cards cut from the PDFs that `pnp build` makes."""

import cmath
import io
import json
import math
import os
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

from pnp.deck.load import load_deck
from pnp.games.faces import verbs
from pnp.games.faces.game import GAME
from pnp.records.cards import keep_deck
from pnp.records.game import Play

PIXELS = (4000, 3000)
TABLE = (500, 380)
DISTANCE = 500
"""From the lens to the middle of the table, in mm like every length here."""
BLUR = 1.2
DOTS_PER_MM = 12
INK, PAPER, WOOD = 30, 235, 120
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Box:
    """A deck, built and ready to be cut out."""

    def __init__(self, deck, *options):
        with tempfile.TemporaryDirectory() as folder:
            self._build(deck, options, folder)

    def _build(self, deck, options, folder):
        built = subprocess.run(
            [sys.executable, "-m", "pnp", "build", deck, "--json", "--out", folder, *options],
            capture_output=True,
            check=True,
            env={**os.environ, "PNP_HOME": str(Path(folder, "home"))},
        )
        report = json.loads(built.stdout)
        self.places = {(each["id"], each["side"]): each for each in report["placements"]}
        self._files = {each["role"]: Path(each["path"]).read_bytes() for each in report["files"]}

    def ids(self, *sets):
        return [
            id for (id, side), at in self.places.items() if side == "front" and at["set"] in sets
        ]

    def code(self, id):
        return self.places[id, "front"]["code"]

    def cut(self, id, side="front"):
        at = self.places[id, side]
        box = at["x"], at["y"], at["width"], at["height"]
        return self._render("cards", at["page"], box).rotate(at["rotation"], expand=True)

    def board(self):
        return self._render("boards", 1, (0, 0, 297, 210))

    def _render(self, role, number, box):
        with pypdfium2.PdfDocument(self._files[role]) as document:
            page = document[number - 1]
            left, top, width, height = (length * 72 / 25.4 for length in box)
            crop = left, page.get_height() - top - height, page.get_width() - left - width, top
            scale = DOTS_PER_MM * 25.4 / 72
            return page.render(scale, crop=[max(each, 0) for each in crop]).to_pil().convert("L")


box_of = cache(Box)


@cache
def _kept_deck():
    return keep_deck(load_deck("faces"))


def new_game(names=NAMES):
    setup = verbs.set_up(_kept_deck(), names, names[0])
    return Play("1", GAME, "", _kept_deck(), setup, GAME.start(setup))


@dataclass(frozen=True)
class Piece:
    """Paper on the table. Places are complex numbers, measured from the table's middle."""

    picture: Image.Image
    centre: complex
    degrees: float = 0

    def at(self, offset):
        return self.centre + offset * cmath.rect(1, math.radians(self.degrees))

    @property
    def corners(self):
        x, y = (length / DOTS_PER_MM / 2 for length in self.picture.size)
        return [self.at(complex(*each)) for each in ((-x, -y), (x, -y), (x, y), (-x, y))]

    def touches(self, other):
        mine, theirs = self.corners, other.corners
        for edge in (each[i + 1] - each[i] for each in (mine, theirs) for i in (0, 1)):
            one, two = ([(corner / edge).real for corner in each] for each in (mine, theirs))
            if max(one) < min(two) or max(two) < min(one):
                return False
        return True


def space_on_page(space):
    """The middle of a space, from the middle of the board's page."""
    row, column = divmod(space - 1, 3)
    return complex(-102.6 + 89.5 * column, -49.375 + 98.75 * row)


@dataclass(frozen=True)
class Camera:
    tilt: float = 25
    bearing: float = 0
    """The direction in which it leans, in degrees."""
    blur: float = BLUR

    def pixel(self, point):
        lean, tilt = cmath.rect(1, math.radians(self.bearing)), math.radians(self.tilt)
        along = point / lean
        depth = 1 + along.real * math.sin(tilt) / DISTANCE
        seen = complex(along.real * math.cos(tilt), along.imag) * lean / depth
        return seen * PIXELS[1] / TABLE[1] + complex(*PIXELS) / 2

    def frames(self, piece):
        on_table = all(
            abs(each.real) < TABLE[0] / 2 and abs(each.imag) < TABLE[1] / 2
            for each in piece.corners
        )
        pixels = map(self.pixel, piece.corners)
        return on_table and all(
            0 < at.real < PIXELS[0] and 0 < at.imag < PIXELS[1] for at in pixels
        )

    def shoot(self, pieces, seed=0):
        """A JPEG of quality 85, with light falling to a half and noise of SD 6."""
        chance = np.random.default_rng(seed)
        view = Image.new("L", PIXELS, WOOD)
        for piece in pieces:
            self._draw(piece, view)
        angle = chance.uniform(0, math.tau)
        x, y = (np.arange(count, dtype=np.float32) for count in PIXELS)
        ramp = x * math.cos(angle) + y[:, None] * math.sin(angle)
        light = 1 - 0.5 * (ramp - ramp.min()) / np.ptp(ramp)
        pixels = np.asarray(view.filter(ImageFilter.GaussianBlur(self.blur))) * light
        pixels += 6 * chance.standard_normal(pixels.shape, np.float32)
        file = io.BytesIO()
        photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
        photo.convert("RGB").save(file, "JPEG", quality=85)
        return file.getvalue()

    def _draw(self, piece, view):
        corners = np.array([self.pixel(corner) for corner in piece.corners])
        left, top = math.floor(corners.real.min()), math.floor(corners.imag.min())
        corners -= complex(left, top)
        size = math.ceil(corners.real.max()), math.ceil(corners.imag.max())
        width, height = piece.picture.size
        rows, values = [], ((0, 0), (width, 0), (width, height), (0, height))
        for x, y, (u, v) in zip(corners.real, corners.imag, values, strict=True):
            rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        terms = np.linalg.solve(rows, np.ravel(values)).tolist()
        printed = piece.picture.point(lambda grey: INK + grey * (PAPER - INK) // 255)
        seen = printed.transform(
            size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR
        )
        # Ink is never quite black, so black is where the piece is not.
        view.paste(seen, (left, top), seen.point(lambda grey: 255 * bool(grey)))


@dataclass(frozen=True)
class Scene:
    photo: bytes
    picks: dict
    impression: str
    faces: dict


def scene(seed, box=None, blur=BLUR):
    """A turn of eight players, with a discarded face and their other cards where there is room."""
    box, chance = box or box_of("faces"), random.Random(seed)
    camera = Camera(bearing=chance.uniform(0, 360), blur=blur)
    picks = {name: chance.randint(1, 6) for name in NAMES}
    *faces, discard = chance.sample(box.ids(chance.choice(("male", "female", "animal"))), 7)
    impression = chance.choice(box.ids("impressions"))
    choices = [f"choice-{colour}-{pick}" for colour, pick in enumerate(picks.values(), 1)]
    needed = [box.board(), *map(box.cut, (impression, *choices))]
    while len(laid := _scatter(needed, [], camera, chance)) < len(needed):
        pass
    board = laid[0]
    laid = _scatter([box.cut(discard)], laid, camera, chance)
    laid = _scatter([box.cut(each, "back") for each in choices], laid, camera, chance)
    for space, face in enumerate(faces, 1):
        slip = complex(chance.uniform(-3, 3), chance.uniform(-3, 3))
        degrees = board.degrees + chance.uniform(-6, 6) + chance.choice((0, 0, 180))
        laid.append(Piece(box.cut(face), board.at(space_on_page(space) + slip), degrees))
    codes = {space: box.code(face) for space, face in enumerate(faces, 1)}
    return Scene(camera.shoot(laid, seed), picks, box.code(impression), codes)


def flat_lay(*ids):
    """A quick, clean photo of a few cards of Faces in a row."""
    table = Image.new("L", (400 * len(ids) or 400, 550), WOOD)
    for index, id in enumerate(ids):
        table.paste(box_of("faces").cut(id).reduce(2), (400 * index + 10, 10))
    file = io.BytesIO()
    table.save(file, "JPEG", quality=85)
    return file.getvalue()


def _scatter(pictures, laid, camera, chance):
    """Add each at a random free place in the frame, if one can be found."""
    laid = list(laid)
    for picture in pictures:
        for _ in range(1000):
            centre = complex(*(chance.uniform(-length, length) / 2 for length in TABLE))
            piece = Piece(picture, centre, chance.uniform(0, 360))
            if camera.frames(piece) and not any(map(piece.touches, laid)):
                laid.append(piece)
                break
    return laid
