"""The text layer: words fitted to a box, in one language or two."""

from dataclasses import replace

from msgspec import Struct

from pnp.base.errors import Place, PnpError
from pnp.base.lengths import POINT, Box
from pnp.render import paths
from pnp.render.arithmetic import has_unit, is_formula
from pnp.render.blame import place_behind, place_of_card
from pnp.render.fonts import font_named
from pnp.render.icons import short_forms
from pnp.render.ink import both_colours
from pnp.render.layer import Length
from pnp.render.layers.text import Text
from pnp.render.lettering import Outline, put_block
from pnp.render.notation import parse_measure, placeholders
from pnp.render.recalling import recalled
from pnp.render.scope import Misread, Scope
from pnp.render.sketch import Sketch, paint
from pnp.typeset.errors import MissingGlyphs
from pnp.typeset.fit import Block, fit_text
from pnp.typeset.languages import is_right_to_left, size_factor
from pnp.typeset.markup import Span, parse_markup, with_short_forms
from pnp.typeset.style import Align, TextStyle

_BETWEEN_LANGUAGES = 3.6
_STYLE_KEYS = ("font", "size", "min_size")
_USUAL_OUTLINE = "7%"
_VALIGN = {"top": 0.0, "middle": 0.5, "centre": 0.5, "center": 0.5, "bottom": 1.0}


class Version(Struct, frozen=True):
    """A layer's text in one language."""

    text: str
    language: str
    translation_id: str | None = None
    place: Place | None = None


def _versions(layer: Text, scope: Scope) -> list[Version]:
    for name, _ in placeholders(layer.text):
        if found := scope.wordings(name):
            key, wordings = found
            first, *others = wordings
            versions = [Version(scope.fill(layer.text), first.language, key, first.place)]
            for other in others if layer.bilingual else ():
                if other.text != first.text:
                    text = scope.with_fields({name: other.text}).fill(layer.text)
                    versions.append(Version(text, other.language, key, other.place))
            return versions
    return [Version(scope.fill(layer.text), scope.deck.language)]


def _points(size: Length, box: Box, scope: Scope) -> float:
    """A bare number is in points; other lengths may be a share of the box's height."""

    def parse(text: str) -> float:
        if is_formula(text):
            points = scope.length(size, box.height)
            points = round(points / POINT if has_unit(text) else points, 1)
        else:
            fixed, share = parse_measure(text)
            bare = text.strip()[-1].isdecimal() and not share
            points = fixed if bare else round((fixed + share * box.height) / POINT, 1)
        if not 1 <= points <= 1000:
            raise PnpError(
                f"text cannot be {points:g} pt. Give it a size from 1 to 1000.", kind="bad-setting"
            )
        return points

    return size if not isinstance(size, str) and 1 <= size <= 1000 else scope.read(str(size), parse)


def _alignment(layer: Text, scope: Scope, sketch: Sketch) -> Align:
    """Left and right swap on a mirrored card, as its layers do, and on no other."""
    if layer.align in ("centre", "center"):
        return "centre"
    if layer.align == "justify":
        return "justify"
    at_start = layer.align in ("start", "left")
    if layer.align in ("left", "right") and not sketch.mirrored:
        at_start ^= is_right_to_left(scope.deck.language)
    return "start" if at_start else "end"


def _known_style(layer: Text, box: Box, scope: Scope, sketch: Sketch) -> TextStyle:
    setting = (box.height, sketch.mirrored, scope.deck.language)
    return recalled(layer, _STYLE_KEYS, scope, setting, lambda: _style(layer, box, scope, sketch))


def _style(layer: Text, box: Box, scope: Scope, sketch: Sketch) -> TextStyle:
    chosen = scope.read(layer.font, lambda name: font_named(name, layer.weight, scope, sketch))
    size = _points(layer.size, box, scope)
    return TextStyle(
        font=chosen.font,
        face=chosen.face,
        weight=layer.weight,
        italic=layer.italic,
        size=size,
        min_size=min(size, _points(layer.min_size, box, scope)),
        leading=layer.leading,
        align=_alignment(layer, scope, sketch),
        balance=layer.balance,
        own_fonts=(*sketch.supplies.fonts, *chosen.family),
        letter_spacing=layer.letter_spacing,
        capitals=layer.capitals,
        hyphenate=layer.hyphenate,
    )


def read_marks(text: str, layer: Text, scope: Scope) -> str | tuple[Span, ...]:
    """A deck's short forms are icons whether or not the rest of its markup is read."""
    forms = short_forms(scope) if scope.deck.icons else {}
    if layer.markup or (scope.card_set and scope.card_set.markup):
        return parse_markup(text, forms)
    return with_short_forms(text, forms) if forms else text


def _fit(
    version: Version,
    layer: Text,
    scope: Scope,
    sketch: Sketch,
    style: TextStyle,
    width: float,
    height: float,
) -> Block:
    text = read_marks(version.text, layer, scope)
    if style.font in ("serif", "sans") and not version.text.isascii():
        style = replace(style, size=style.size * size_factor(version.language))
    if sketch.flow:
        return sketch.flow.fit(layer, text, version.language, style, (width, height))
    return fit_text(text, version.language, style, width, height)


def _place(version: Version, error: PnpError, layer: Text, scope: Scope) -> Place:
    is_title = not version.place and version.text.strip() == scope.deck.title
    if is_title and isinstance(error, MissingGlyphs):
        return Place(scope.deck.source.name, "the deck's title")
    if not version.place:
        return place_behind(layer, scope, [layer.text])
    of_deck = version.translation_id in scope.deck.texts
    return version.place if of_deck else place_of_card(scope, version.place)


def _blocks(
    versions: list[Version], layer: Text, box: Box, scope: Scope, sketch: Sketch
) -> list[Block]:
    """A block for each language, all in one size; none if any cannot be set."""
    style = _known_style(layer, box, scope, sketch)
    room = (box.height + _BETWEEN_LANGUAGES) / len(versions) - _BETWEEN_LANGUAGES
    blocks = []
    for version in versions:
        try:
            blocks.append(_fit(version, layer, scope, sketch, style, box.width, room))
        except PnpError as error:
            sketch.sound = False
            place = _place(version, error, layer, scope)
            sketch.supplies.note_unset(error, version.translation_id, place)
    if len(blocks) < len(versions):
        return []
    if len(blocks) == 1:
        return blocks
    size = min(block.size for block in blocks)
    return [
        block
        if block.size == size
        else _fit(version, layer, scope, sketch, replace(style, size=size), box.width, room)
        for version, block in zip(versions, blocks, strict=True)
    ]


def _outline(layer: Text, size: float, scope: Scope) -> Outline | None:
    """A thickness may be a share of the size of the text."""
    if not layer.outline or not (colour := paint(layer.outline, scope)):
        return None
    written = _USUAL_OUTLINE if layer.outline_thickness is None else layer.outline_thickness
    thickness = min(scope.length(written, size * POINT), size * POINT)
    return Outline(colour, thickness) if thickness > 0 else None


def draw_text(layer: Text, box: Box, scope: Scope, sketch: Sketch) -> None:
    versions = [version for version in _versions(layer, scope) if version.text.strip()]
    colour = paint(layer.colour, scope)
    if not versions or not colour:
        return
    blocks = _blocks(versions, layer, box, scope, sketch)
    if layer.carries_on():
        blocks = [block for block in blocks if block.lines]
    height = sum([block.height + _BETWEEN_LANGUAGES for block in blocks]) - _BETWEEN_LANGUAGES
    y = box.y + (box.height - height) * _VALIGN[layer.valign]
    for index, block in enumerate(blocks):
        if index:
            middle, level = box.centre[0], y - _BETWEEN_LANGUAGES * 0.45
            rule = paths.segments([(middle - 4, level, middle + 4, level)])
            sketch.marks.append(f"q {both_colours(colour, sketch.ink, 'detail')} 0.15 w {rule} S Q")
        outline = _outline(layer, block.size, scope)
        try:
            put_block(block, (box.x, y), colour, scope, sketch, layer.keep_ink, outline)
        except PnpError as error:
            raise Misread(error, layer.text) from None
        y += block.height + _BETWEEN_LANGUAGES
