"""The two sides of the calibration sheet."""

from typing import Literal

from pnp.base.lengths import Box, Size
from pnp.render import paths
from pnp.render.side import Mark, Side
from pnp.sheets.calibration import EDGES, PITCH, REACHES, SCALES, TICKS, Scale
from pnp.typeset.fit import fit_text
from pnp.typeset.markup import parse_markup
from pnp.typeset.style import TextStyle

SMALLEST_PAPER = Size(200, 268)
RULER = 100
_BAR = 3.7
_SPOT = Box(62, -40, 16, 16)
"""Where the front's dot shows through the back, when the sheet was flipped as asked."""

_FRONT = """\
**1.** Print this file two-sided, flipped on the **{edge}**, at **actual size (100%)**.
**2.** Measure the ruler below. If it is not exactly 100 mm, turn off “fit to page” and print again.
**3.** Turn the sheet over."""
_BACK = """\
**4.** Hold this side towards you, against a window or a lamp.
**5.** The black dot must show in the ring. If it shows at the other end of the sheet, the printer \
flipped on the wrong edge: change that setting and print again."""
_READ = """\
**6.** A long line shows through each of the scales A, B and C. Find the number whose tick lies \
exactly on the line. If the line falls between two, take the half: 11.5.
A perfect printer gives 10 on every scale."""
_EDGES = """\
**7.** At each of the edges D, E, F and G, find the lowest number whose black bar is printed. \
Look at both sides of the sheet, and keep the higher number.
**8.** Type all the numbers into pnp."""


def _words(
    text: str, box: Box, size: float, align: Literal["start", "centre", "end"] = "start"
) -> list[Mark]:
    style = TextStyle(font="sans", weight=400, size=size, leading=1.4, align=align, balance=False)
    block = fit_text(parse_markup(text), "en", style, box.width)
    y = box.y + max(box.height - block.height, 0) / 2
    return [f"q {paths.moved(box.x, y)}", block, "Q"]


def _strokes(lines: list[tuple[float, float, float, float]], thickness: float) -> str:
    return f"q {paths.pen(thickness)} {paths.segments(lines)} S Q"


def _ruler(left: float, y: float) -> list[Mark]:
    ticks = [
        (left + mm, y, left + mm, y + (2, 3.5, 5)[(mm % 5 == 0) + (mm % 10 == 0)])
        for mm in range(RULER + 1)
    ]
    marks: list[Mark] = [_strokes([(left, y, left + RULER, y), *ticks], 0.15)]
    for mm in range(0, RULER + 1, 10):
        marks += _words(str(mm), Box(left + mm - 5, y + 6, 10, 3), 8, "centre")
    return marks + _words("mm", Box(left + RULER + 5, y + 6, 10, 3), 8)


def _line(scale: Scale) -> tuple[float, float, float, float]:
    reach = PITCH * TICKS / 2 + 1
    return (0, scale.y - reach, 0, scale.y + reach) if scale.upright else (-reach, 0, reach, 0)


def _staircase(scale: Scale) -> list[Mark]:
    marks, ticks, half = [], [], PITCH * 0.42
    for number in range(TICKS):
        x, y = scale.tick(number)
        if scale.upright:
            ticks.append((x, y - half, x, y + half))
            marks += _words(str(number), Box(x + 2, y - 1.5, 8, 3), 7.5)
        else:
            ticks.append((x - half, y, x + half, y))
            marks += _words(str(number), Box(x - 4, y + 1.6, 8, 3), 7, "centre")
    name = Box(-22, scale.y - 6, 12, 12) if scale.upright else Box(-54, -6, 12, 12)
    return [*marks, _strokes(ticks, 0.25), *_words(f"**{scale.name}**", name, 24, "centre")]


def _edge(name: str, turn: int, start: float, paper: Size) -> list[Mark]:
    """A staircase of bars, drawn as if at the top of a page that is then turned clockwise."""
    top = -(paper.width if turn % 180 else paper.height) / 2
    marks: list[Mark] = [f"q {paths.turned(turn, (0, 0), (0, 0))}"]
    for step, reach in enumerate(REACHES):
        # It ends at its distance, so that even a sliver of it shows that the printer gets there.
        x, y = start + step * _BAR, top + reach - 0.3
        marks.append(f"{paths.rectangle(Box(x, y, _BAR - 0.5, 0.3))} f")
        middle = (x + (_BAR - 0.5) / 2, y + 2.6)
        marks += _upright(str(reach), middle, turn, 7)
    return [*marks, *_upright(f"**{name}**", (start + 9, top + 21), turn, 24), "Q"]


def _upright(text: str, middle: tuple[float, float], turn: int, size: float) -> list[Mark]:
    words = _words(text, Box(-6, -6, 12, 12), size, "centre")
    return [f"q {paths.turned(-turn, (0, 0), middle)}", *words, "Q"]


def _edges(paper: Size, upside_down: bool) -> list[Mark]:
    names = EDGES[2:] + EDGES[:2] if upside_down else EDGES
    places = zip(names, (0, 90, 180, 270), (22, -110, -92, -20), strict=True)
    return [mark for name, turn, start in places for mark in _edge(name, turn, start, paper)]


def calibration_sides(paper: Size, short_edge: bool) -> tuple[Side, Side]:
    """Front and back, for upright paper. The back's top lies behind the front's top."""
    centre = Box(0, 0, *paper).centre
    edge = "short edge" if short_edge else "long edge"
    front: list[Mark] = [
        f"q {paths.moved(*centre)}",
        *_words("**Printer test**", Box(-92, -124, 80, 10), 22),
        *_words(_FRONT.format(edge=edge), Box(-92, -108, 66, 0), 10.5),
        *_edges(paper, False),
        *_ruler(-RULER / 2, 24),
        _strokes([_line(scale) for scale in SCALES], 0.35),
        f"{paths.ellipse(_SPOT._replace(x=-_SPOT.right).grown(-3))} f Q",
    ]
    back: list[Mark] = [
        f"q {paths.turned(180 if short_edge else 0, (0, 0), centre)}",
        *_words(_BACK, Box(-92, -124, 66, 0), 10.5),
        *_words(_READ, Box(-92, 62, 66, 0), 10.5),
        *_words(_EDGES, Box(26, 62, 66, 0), 10.5),
        *_edges(paper, short_edge),
        *(mark for scale in SCALES for mark in _staircase(scale)),
        f"{paths.pen(0.6)} {paths.ellipse(_SPOT.grown(2))} S Q",
    ]
    return Side(paper, tuple(front)), Side(paper, tuple(back))
