"""Which face lies in which space."""

import io
import random

import pytest

from pnp.deck.codes import SPACE_CODES, parse_code
from pnp.games.faces import lineup_board as board
from pnp.games.faces.photo import read_turn
from pnp.scan.codes import read_codes
from tests.scan.camera import DOTS_PER_MM, Camera, Piece, box_of, new_game, space_on_page

SPACES = range(1, 7)
SIX = {space: f"face-{space}" for space in SPACES}
SQUARE = (-8 - 8j, 8 - 8j, 8 + 8j, -8 + 8j)


def codes_on(picture):
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return {
        parse_code(each.text): [complex(*corner) / DOTS_PER_MM for corner in each.corners]
        for each in read_codes(file.getvalue())
    }


def test_the_measurements_are_those_of_the_printed_board():
    page = box_of("faces").board()
    first = complex(*page.size) / 2 / DOTS_PER_MM + space_on_page(1)
    printed = codes_on(page)
    for code, space in SPACE_CODES.items():
        due = [first + complex(*corner) for corner in board.mark_corners(space)]
        assert printed[code] == pytest.approx(due, abs=0.4)
        centre = first + complex(*board.space_centre(space))
        # The space is tinted up to the edge of a card, and no further. Its left is open.
        for edge in (31.5, 44j, -44j):
            for step, tinted in ((-0.7, True), (0.7, False)):
                at = (centre + edge + step * edge / abs(edge)) * DOTS_PER_MM
                assert (page.getpixel((at.real, at.imag)) < 250) == tinted


@pytest.mark.parametrize("face", ["male-01", "female-01", "animal-01"])
def test_the_measurements_are_those_of_the_printed_faces(face):
    (corners,) = codes_on(box_of("faces").cut(face)).values()
    assert sum(corners) / 4 - (31.5 + 44j) == pytest.approx(complex(*board.CODE_FROM_FACE), abs=0.4)


def test_arabic_faces_on_a_shrunken_board_in_a_game_kept_in_english():
    box = box_of("faces", "--lang", "ar", "--only", "male,lineup")
    page = box.board()
    pieces = [Piece(page.resize((page.width * 19 // 20, page.height * 19 // 20)), 0, 10)]
    ids = {space: f"male-0{space}" for space in SPACES}
    for space, id in ids.items():
        centre = pieces[0].at(0.95 * space_on_page(space))
        pieces.append(Piece(box.cut(id), centre, 10 + 180 * (space % 2)))
    (corners,) = codes_on(box.cut("male-01")).values()
    assert corners[0].real < 10
    reading = read_turn(Camera().shoot(pieces), new_game())
    assert reading.faces == {space: box.code(id) for space, id in ids.items()}


class View:
    """The corners that a camera would report, each up to a pixel or two out."""

    def __init__(self, seed, mirrored=False):
        self.chance = chance = random.Random(seed)
        self.camera = Camera(chance.uniform(0, 45), chance.uniform(0, 360))
        self.page = Piece(None, 0, chance.uniform(0, 360))
        self.mirrored = mirrored

    def _code(self, piece, offset):
        pixels = (self.camera.pixel(piece.at(offset + corner)) for corner in SQUARE)
        return [(self.chance.gauss(at.real, 1), self.chance.gauss(at.imag, 1)) for at in pixels]

    def marks(self, spaces=SPACES, shift=0):
        offset = complex(*board.MARK_FROM_SPACE) + shift
        return [(n, self._code(self.page, space_on_page(n) + offset)) for n in spaces]

    def face(self, name, on_page, degrees=0):
        across, down = board.CODE_FROM_FACE
        card = Piece(None, self.page.at(on_page), self.page.degrees + degrees)
        return name, self._code(card, complex(-across if self.mirrored else across, down))

    def faces(self):
        """Askew at any angle, and up to 8 mm out of place each way."""
        vary = self.chance.uniform
        return [
            self.face(name, space_on_page(n) + complex(vary(-8, 8), vary(-8, 8)), vary(0, 360))
            for n, name in SIX.items()
        ]

    def discards(self):
        """All round the board, the nearest a few millimetres from a card in its space."""
        places = [complex(x, y) for x in (-169.2, 162.8) for y in (-49, 49)]
        places += [complex(x, y) for x in (-102.2, -13.2, 76.8) for y in (-142, 142)]
        return [self.face(f"discard {at}", at, self.chance.choice((0, 180))) for at in places]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("expected", [False, True])
@pytest.mark.parametrize("marks_read", range(7))
def test_no_face_is_ever_misplaced(mirrored, expected, marks_read):
    placed = 0
    for seed in range(60):
        view = View(seed, mirrored)
        marks = view.marks(view.chance.sample(SPACES, marks_read))
        faces = board.place_faces(marks, view.faces() + view.discards(), expected)
        assert faces.items() <= SIX.items(), seed
        placed += len(faces)
    assert placed / 360 >= (0, 0.3, 0.6, 0.8, 0.9, 0.95, 1)[marks_read]


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_discard_does_not_fill_an_empty_space(mirrored):
    for seed in range(200):
        view = View(seed, mirrored)
        marks = view.marks(view.chance.sample(SPACES, 1 + seed % 6))
        assert board.place_faces(marks, view.discards(), seed % 4 < 2) == {}, seed


def test_doubtful_faces_are_left_out():
    view = View(1)
    faces = [
        view.face("under", space_on_page(1) - 5j),
        view.face("over", space_on_page(1) + 5j, 180),
        view.face("between", (space_on_page(2) + space_on_page(3)) / 2),
        view.face("twin", space_on_page(4)),
        view.face("twin", space_on_page(5)),
        view.face("clear", space_on_page(6)),
    ]
    assert board.place_faces(view.marks(), faces, False) == {6: "clear"}


def test_the_marks_of_two_boards_place_nothing():
    view = View(1)
    assert board.place_faces(view.marks() + view.marks([2], 210j), view.faces(), False) == {}
