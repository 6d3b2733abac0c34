"""What browsers draw and resvg would pass over, said again in terms that it knows."""

import math
import re
from contextlib import suppress
from xml.etree.ElementTree import Element

from pnp.art.outlines import NUMBER, read_transform
from pnp.art.resvg import MONO, SANS, SERIF
from pnp.art.svg import read_length
from pnp.art.svg_errors import FAULTS, NeedsPixels, cannot_draw
from pnp.base.lengths import Box

# resvg reads these only as CSS.
_CSS_ONLY = ("mix-blend-mode", "isolation", "font-kerning", "font", "marker")
_DEGREES = {"deg": 1, "turn": 360, "rad": 180 / math.pi, "grad": 0.9, "px": 1}
_WITH_UNIT = re.compile(rf"({NUMBER})(deg|turn|grad|rad|px)")
_ONE_WAY = {
    "translateX": "translate({} 0)",
    "translateY": "translate(0 {})",
    "scaleX": "scale({} 1)",
    "scaleY": "scale(1 {})",
    "rotateZ": "rotate({})",
}
_ONE_WAY_CALL = re.compile(rf"({'|'.join(_ONE_WAY)})\(([^()]*)\)")
_SPACED_COLOUR = re.compile(
    r"(rgb|hsl)a?\(\s*([^\s,()]+) ([^\s,()]+) ([^\s,()/]+) ?(?:/([^()]+))?\)"
)
_PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color")
_SERIFS = ("serif", "times", "georgia", "garamond", "palatino", "cambria", "baskerville", "roman")
_LABEL_CHARACTERS = 80


def restate(root: Element, view: Box) -> None:
    for element in root.iter():
        _fonts(element)
        if css := [
            f"{key}:{element.attrib.pop(key)}" for key in _CSS_ONLY if key in element.attrib
        ]:
            element.set("style", ";".join(css))
        if transform := element.get("transform"):
            element.set("transform", _plain_transform(transform))
        for key in _PAINTS:
            if found := _SPACED_COLOUR.fullmatch(element.get(key, "")):
                *parts, alpha = (part.strip().removesuffix("deg") for part in found.groups("1")[1:])
                parts.append(str(float(alpha[:-1]) / 100) if alpha.endswith("%") else alpha)
                element.set(key, f"{found[1]}a({','.join(parts)})")
        _html_labels(element)
        _check(element)
    scale = 1.0
    with suppress(*FAULTS, NeedsPixels):
        scale = read_length(root.attrib["width"]) / view.width
    _unscaled_lines(root, scale, "1")


def _check(element: Element) -> None:
    is_boxed = element.get("transform-box") in ("fill-box", "stroke-box")
    if is_boxed and element.get("transform") and "transform-origin" in element.attrib:
        raise cannot_draw("transform-box")
    if "pathLength" in element.attrib and element.get("stroke-dasharray", "none") != "none":
        raise cannot_draw("dashes measured by pathLength")
    if element.get("clip-path", "").startswith(("circle(", "ellipse(", "inset(", "polygon(")):
        raise cannot_draw("a clip path that is a CSS shape")


def _family(names: str) -> str:
    names = names.lower()
    if any(word in names for word in ("mono", "courier", "consolas")):
        return MONO
    return SERIF if any(word in names for word in _SERIFS) and "sans" not in names else SANS


def _fonts(element: Element) -> None:
    if names := element.get("font"):
        element.attrib.setdefault("font-family", names)
        size = re.search(r"\d(?:px|pt|em|%)(?:/\S+)?(?= )", names)
        family = _family(element.attrib["font-family"])
        element.set("font", f"{names[: size.end()]} '{family}'" if size else names)
    if (names := element.get("font-family", "inherit")) != "inherit":
        element.set("font-family", f"'{_family(names)}'")


def _plain_transform(text: str) -> str:
    text = _WITH_UNIT.sub(lambda found: f"{float(found[1]) * _DEGREES[found[2]]:.9g}", text)
    return _ONE_WAY_CALL.sub(lambda found: _ONE_WAY[found[1]].format(found[2]), text)


def _html_labels(parent: Element) -> None:
    """Diagram programs write a label as HTML, at best with a plain version after it."""
    if parent.tag == "switch" and len(parent) > 1:
        parent[:] = [child for child in parent if child.tag != "foreignObject"]
    for label in parent.findall("foreignObject"):
        if not (words := " ".join((label.text or "").split())):
            continue
        try:
            x, y, width, height = (
                read_length(label.get(key, "0")) for key in ("x", "y", "width", "height")
            )
        except NeedsPixels:
            raise cannot_draw("HTML in a foreignObject") from None
        if len(words) > _LABEL_CHARACTERS:
            raise cannot_draw("HTML in a foreignObject")
        label.tag, label.text = "text", words
        label.attrib |= {
            "x": str(x + width / 2),
            "y": str(y + height / 2),
            "font-size": str(max(0, min(16, height / 1.2, width / (0.55 * len(words))))),
            "font-family": SANS,
            "text-anchor": "middle",
            "dominant-baseline": "central",
            "fill": "currentColor",
            "stroke": "none",
        }


def _unscaled_lines(element: Element, scale: float, width: str) -> None:
    """Give a non-scaling stroke the width that it has when the drawing is at its own size."""
    width = element.get("stroke-width", width)
    with suppress(*FAULTS, NeedsPixels):
        a, b, c, d, _, _ = read_transform(element.get("transform", ""))
        scale *= math.sqrt(abs(a * d - b * c))
        if element.get("vector-effect") == "non-scaling-stroke":
            element.set("stroke-width", str(read_length(width) / scale))
    for child in element:
        _unscaled_lines(child, scale, width)
