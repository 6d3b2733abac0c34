"""An SVG file, read into a tree that is bounded, stands alone and has its CSS as attributes."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from pnp.art.outlines import NUMBER, read_numbers
from pnp.base.errors import PnpError
from pnp.base.lengths import Box
from pnp.base.limits import MB

SVG_BYTES = 20 * MB
SVG_ELEMENTS = 100_000
SVG_DEPTH = 64
NAMESPACE = "http://www.w3.org/2000/svg"

_XLINK = "http://www.w3.org/1999/xlink"
_XML_SPACE = "http://www.w3.org/XML/1998/namespace space"
_NEVER_DRAWN = {"title", "desc", "metadata", "script", "foreign"}
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_LENGTH = re.compile(rf"({NUMBER})([a-z%]*)")
_LINK = re.compile(r"""url\(\s*+['"]?+([^'")]*+)""", re.IGNORECASE)


class NeedsPixels(Exception):
    """The drawing is more than PDF's path operators can say."""


@dataclass(frozen=True, slots=True)
class Svg:
    root: Element
    by_id: dict[str, Element]
    view: Box
    """The part of the drawing that shows, in its own units."""

    def target(self, link: str) -> Element:
        """The element that `#name` or `url(#name)` points at."""
        found = _LINK.match(link)
        name = (found[1] if found else link).strip().removeprefix("#")
        if name not in self.by_id:
            raise ValueError(f'nothing in it has the id "{name[:30]}"')
        return self.by_id[name]


def cannot_draw(what: str) -> PnpError:
    return PnpError(f"the SVG uses {what}, which cannot be drawn. Export it as a PNG instead.")


def reaches_outside(link: str) -> PnpError:
    return PnpError(
        f'the SVG refers to "{link[:60]}", but other files and the network are never read. '
        "Embed that in the SVG, or export it as a PNG."
    )


def _too_much(what: str) -> PnpError:
    return PnpError(f"the SVG is past the limit of {what}. Simplify it, or export it as a PNG.")


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, ArithmeticError, RecursionError, expat.ExpatError) as error:
        raise PnpError(
            f"the SVG is damaged ({error}). Save it again from a drawing program."
        ) from None


def read_length(text: str) -> float:
    found = _LENGTH.fullmatch(text)
    if not found:
        raise ValueError(f'"{text[:30]}" is not a length')
    if found[2] not in _PIXELS:
        raise NeedsPixels(f"a length in {found[2]}")
    return float(found[1]) * _PIXELS[found[2]]


def read_svg(data: bytes) -> Svg:
    if len(data) > SVG_BYTES:
        raise _too_much(f"{SVG_BYTES // MB} MB")
    with reporting_damage():
        root = _parse(data)
        if root.tag != "svg":
            raise ValueError("it does not start with <svg>")
        if any(element.tag == "style" or "style" in element.attrib for element in root.iter()):
            from pnp.art.svg_styles import apply_styles

            apply_styles(root)
        for element in list(root.iter()):
            element[:] = [child for child in element if child.tag not in _NEVER_DRAWN]
        by_id = {each.attrib["id"]: each for each in reversed(root.findall(".//*[@id]"))}
        svg = Svg(root, by_id, _view(root))
        _paint_background(svg)
        _expanded(svg, root, {}, 0)
        return svg


def _parse(data: bytes) -> Element:
    builder = TreeBuilder()
    depth = count = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        _check_size(count, 0, depth)
        space, _, tag = name.rpartition(" ")
        kept = {}
        for key, value in attributes.items():
            key = "xml:space" if key == _XML_SPACE else key.removeprefix(f"{_XLINK} ")
            if " " not in key and (tag, key) != ("a", "href"):
                kept[key] = value.strip()
        builder.start(tag if space in ("", NAMESPACE) else "foreign", kept)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(name)

    def entity(name: str, _: bool, value: str | None, __: object, file: str, *___: object) -> None:
        # Illustrator names its namespaces with entities, so plain short ones must pass.
        if value is None:
            raise reaches_outside(file)
        if "&" in value or "%" in name or len(value) * data.count(b"&") > SVG_BYTES:
            raise cannot_draw("entities that multiply its text")

    def instruction(name: str, text: str) -> None:
        if name == "xml-stylesheet":
            raise reaches_outside(text)

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.specified_attributes = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = entity
    parser.ProcessingInstructionHandler = instruction
    parser.Parse(data.lstrip(), True)
    return builder.close()


def _view(root: Element) -> Box:
    try:
        if "viewBox" in root.attrib:
            x, y, width, height = read_numbers(root.attrib["viewBox"])
        else:
            x, y = 0, 0
            width, height = read_length(root.attrib["width"]), read_length(root.attrib["height"])
    except (ValueError, KeyError, NeedsPixels):
        x = y = width = height = 0
    if not (1e-3 < width < 1e7 and 1e-3 < height < 1e7 and math.isfinite(x + y)):
        raise PnpError('the SVG has no usable size. Give it one, like viewBox="0 0 100 100".')
    return Box(x, y, width, height)


def _paint_background(svg: Svg) -> None:
    """Diagram programs give the page's colour as CSS, which browsers show."""
    colour = svg.root.get("background-color") or svg.root.get("background")
    if colour:
        place = {name: str(value) for name, value in svg.view._asdict().items()}
        svg.root.insert(0, Element("rect", place, fill=colour, stroke="none"))


def _check_size(elements: int, characters: int, depth: int) -> None:
    if elements > SVG_ELEMENTS:
        raise _too_much(f"{SVG_ELEMENTS:,} shapes, counting each copy")
    if characters > SVG_BYTES:
        raise _too_much(f"{SVG_BYTES // MB} MB, counting each copy of a shape")
    if depth > SVG_DEPTH:
        raise _too_much(f"{SVG_DEPTH} groups or copies inside one another")


def _links(element: Element) -> Iterator[str]:
    for key, value in element.attrib.items():
        if key == "href" and not (element.tag == "image" and value.startswith("data:")):
            yield value
        elif key != "d" and "(" in value:
            yield from (link.strip() for link in _LINK.findall(value))


def _expanded(
    svg: Svg, element: Element, known: dict[Element, tuple[int, int]], depth: int
) -> tuple[int, int]:
    """The elements and characters that `element` comes to once every link is followed."""
    if element not in known:
        elements, characters = 1, len(element.text or "") + len(element.tail or "")
        characters += sum(map(len, element.attrib.values()))
        inside = list(element)
        for link in _links(element):
            if not link.startswith("#"):
                raise reaches_outside(link)
            inside.append(svg.target(link))
        _check_size(elements, characters, depth)
        for each in inside:
            more_elements, more_characters = _expanded(svg, each, known, depth + 1)
            elements, characters = elements + more_elements, characters + more_characters
            _check_size(elements, characters, depth)
        known[element] = elements, characters
    return known[element]
