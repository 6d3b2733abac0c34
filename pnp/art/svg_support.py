"""What svglib can draw truly: an SVG is adapted to that, or refused with the reason."""

import base64
import io
from collections.abc import Mapping
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element

from pnp.art.photos import whole_photo
from pnp.art.svg import Svg, cannot_draw
from pnp.art.svg_vector import DEFINITIONS, EFFECTS, NO_EFFECT, SHAPES, read_opacity
from pnp.base.errors import PnpError
from pnp.base.pictures import picture_kind

_EMBEDDED_SIDE = 4000
_TEXT = {"text", "tspan", "textPath"}
_GRADIENTS = {"linearGradient", "radialGradient"}
_GROUPS = {"svg", "g", "a", "use", "switch", "symbol"}
_TYPE_SETTINGS = {
    *("letter-spacing", "word-spacing", "text-decoration", "text-transform", "textLength"),
    *("writing-mode", "direction", "dominant-baseline", "alignment-baseline", "rotate"),
    *("font-variant", "inline-size", "shape-inside"),
}
_PLAIN_TYPE = {*NO_EFFECT, "auto", "0", "0px", "0em", "ltr", "lr-tb", "horizontal-tb", "alphabetic"}
_INHERITED = {"fill", "stroke", *_TYPE_SETTINGS}


def adapt(svg: Svg) -> dict[str, float]:
    """Change `svg` in place. Gives the id and opacity of each group that must fade as one."""
    for element in svg.root.iter():
        _use_standard_font(element)
    drawn: dict[Element, None] = {}
    _check(svg, svg.root, {}, drawn)
    _hoist_gradients(svg.root)
    faded: dict[str, float] = {}
    for element in drawn:
        opacity = read_opacity(element.get("opacity", "1"))
        if element.tag == "image":
            _embed(element)
        elif 0 < opacity < 1 and element.tag in _GROUPS:
            # svglib would fade each shape by itself, so that they show through each other.
            name = f"pnp faded {len(faded)}"
            faded[name] = opacity
            _regroup(element, name)
    return faded


def _hoist_gradients(root: Element) -> None:
    """svglib knows only the gradients that come before the shape they fill."""
    gradients = Element("defs")
    for parent in list(root.iter()):
        gradients.extend(child for child in parent if child.tag in _GRADIENTS)
        parent[:] = [child for child in parent if child.tag not in _GRADIENTS]
    root.insert(0, gradients)


def _regroup(element: Element, name: str) -> None:
    """Drop the element's opacity, and put what it shows in a group with the id `name`."""
    del element.attrib["opacity"]
    group = Element("g", id=name)
    if element.tag == "use":
        moved = {key: element.attrib.pop(key) for key in element.attrib.keys() - {"id"}}
        group.append(Element("use", moved))
        element.tag = "g"
    else:
        group.extend(element)
    element[:] = [group]


def _use_standard_font(element: Element) -> None:
    """svglib would open a family's name as a file, and search the computer's own fonts."""
    if shorthand := element.attrib.pop("font", "").lower():
        words = shorthand.replace("/", " /").split()
        sizes = [word for word in words if word[0].isdigit() and not word.isdigit()]
        element.attrib |= {
            "font-family": shorthand,
            "font-size": sizes[0] if sizes else "inherit",
            "font-weight": "bold" if {"bold", "600", "700", "800", "900"} & {*words} else "normal",
            "font-style": "italic" if "italic" in words else "normal",
        }
    if (family := element.get("font-family", "inherit").lower()) != "inherit":
        serif = any(word in family for word in ("serif", "times", "georgia"))
        standard = "Times New Roman" if serif and "sans" not in family else "Helvetica"
        mono = "mono" in family or "courier" in family
        element.set("font-family", "Courier" if mono else standard)
    if (weight := element.get("font-weight", "inherit")) != "inherit":
        bold = weight.startswith("bold") or (weight.isdecimal() and int(weight) >= 600)
        element.set("font-weight", "bold" if bold else "normal")
    if (slant := element.get("font-style", "inherit")) != "inherit":
        element.set("font-style", "normal" if slant == "normal" else "italic")


def _check(
    svg: Svg, element: Element, style: Mapping[str, str], drawn: dict[Element, None]
) -> None:
    """Refuse what svglib would leave out without a word."""
    if element.get("display") == "none":
        return
    drawn[element] = None
    if element.tag not in (*SHAPES, *_TEXT, *_GROUPS, "image"):
        raise cannot_draw(f"<{element.tag}>")
    for key, value in element.items():
        if key in EFFECTS and value not in NO_EFFECT:
            raise cannot_draw(EFFECTS[key])
    if (link := element.get("clip-path", "none")) != "none":
        _check_clip(svg, link)
    style = {**style, **{key: value for key, value in element.items() if key in _INHERITED}}
    if element.tag in _TEXT:
        _check_text(element, style)
    elif element.tag in SHAPES:
        if style.get("stroke", "").startswith("url"):
            raise cannot_draw("a gradient or pattern on a line")
        if style.get("fill", "").startswith("url"):
            _check_gradient(svg, svg.target(style["fill"]))

    inside = [child for child in element if child.tag not in DEFINITIONS]
    if element.tag == "use":
        inside = [svg.target(element.get("href", ""))]
    elif element.tag == "switch":
        # Drawing programs put what only they can read first, and a plain version after it.
        element[:] = inside = [child for child in inside if child.tag != "foreignObject"]
    for child in inside:
        _check(svg, child, style, drawn)


def _check_clip(svg: Svg, link: str) -> None:
    if not link.startswith("url"):
        raise cannot_draw("a CSS clip path")
    shapes = [
        svg.target(each.get("href", "")) if each.tag == "use" else each for each in svg.target(link)
    ]
    if len(shapes) != 1 or shapes[0].tag not in SHAPES:
        raise cannot_draw("a clip path of text or several shapes")


def _check_text(element: Element, style: Mapping[str, str]) -> None:
    faults = [key for key in sorted(_TYPE_SETTINGS) if style.get(key, "none") not in _PLAIN_TYPE]
    if style.get("fill", "").startswith("url"):
        faults.append("a gradient")
    if style.get("stroke", "none") != "none":
        faults.append("an outline")
    letters = "".join(element.itertext())
    faults += [f'"{letter}"' for letter in letters if not letter.encode("cp1252", "ignore")]
    if faults:
        raise PnpError(
            f"the SVG has text with {faults[0]}, which cannot be drawn. Convert its text to "
            "paths (outlines) in your drawing program, or export it as a PNG."
        )


def _check_gradient(svg: Svg, gradient: Element) -> None:
    if gradient.tag not in _GRADIENTS:
        raise cannot_draw(f"a {gradient.tag} as a fill")
    for focus, centre in (("fx", "cx"), ("fy", "cy")):
        if focus in gradient.attrib and gradient.get(focus) != gradient.get(centre, "50%"):
            raise cannot_draw("a gradient with its focus off centre")
    for stop in gradient:
        colour = stop.get("stop-color", "").lower()
        see_through = colour.startswith(("transparent", "rgba", "hsla")) or "/" in colour
        see_through |= colour.startswith("#") and len(colour) in (5, 9)
        if see_through or read_opacity(stop.get("stop-opacity", "1")) < 1:
            raise cannot_draw("a gradient that fades to clear")
    if "href" in gradient.attrib:
        _check_gradient(svg, svg.target(gradient.attrib["href"]))


def _embed(image: Element) -> None:
    """Replace the picture by one that has passed our limits and is upright and in sRGB."""
    header, _, text = image.get("href", "").partition(",")
    data = unquote_to_bytes(text)
    data = base64.b64decode(data) if header.endswith("base64") else data
    kind = picture_kind(data)
    if kind is None or kind == "SVG":
        raise cannot_draw("an embedded file that is not a photo")
    photo = whole_photo(io.BytesIO(data), kind)
    if "width" in image.attrib and "height" in image.attrib:
        photo.thumbnail((_EMBEDDED_SIDE, _EMBEDDED_SIDE))
    buffer = io.BytesIO()
    photo.save(buffer, "PNG", compress_level=1)
    image.set("href", f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}")
