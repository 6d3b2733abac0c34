"""An SVG's style sheets and style attributes, turned into plain attributes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2  # type: ignore[import-untyped]
import tinycss2  # type: ignore[import-untyped]

from pnp.art.svg_errors import reaches_outside

_Declaration = tuple[str, str, bool]
"""A property, its value, and whether it is marked important."""

_ON_PAPER = re.compile(r"(?:only |all|print|screen|and|[ ,]|\(prefers-color-scheme: ?light\))+")
_VARIABLE = re.compile(r"var\(\s*+(--[\w-]++)\s*+,?((?:[^()]|\([^()]*+\))*+)\)")
_LONGEST_VALUE = 2_000
_NOT_PROPERTIES = {"id", "href", "class", "style", "xmlns"}


def apply_styles(root: Element) -> None:
    """Set each element's attributes as the cascade decides, and remove `style`."""
    matcher = cssselect2.Matcher()
    for sheet in root.iter("style"):
        for selector, declarations in _rules("".join(sheet.itertext())):
            matcher.add_selector(selector, declarations)
    styled = []
    for wrapped in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapped.etree_element
        matches = matcher.match(wrapped)
        found = [each for _, _, pseudo, rule in matches if not pseudo for each in rule]
        styled.append((element, [*found, *_declarations(element.get("style", ""))]))
    for element, found in styled:
        element.attrib.pop("style", None)
        for name, value, _ in sorted(found, key=lambda declaration: declaration[2]):
            element.set(name, value)
    _fill_variables(root, {})


def _rules(css: str) -> Iterator[tuple[Any, tuple[_Declaration, ...]]]:
    """Like a browser, passes over a rule that it cannot read."""
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "error":
            continue
        prelude = tinycss2.serialize(rule.prelude).strip()
        if rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue
            declarations = _declarations(tinycss2.serialize(rule.content))
            yield from ((selector, declarations) for selector in selectors)
        elif rule.lower_at_keyword == "import":
            raise reaches_outside(prelude)
        elif rule.lower_at_keyword == "layer" or (
            rule.lower_at_keyword == "media" and _ON_PAPER.fullmatch(prelude.lower())
        ):
            yield from _rules(tinycss2.serialize(rule.content or []))


@lru_cache(maxsize=256)
def _declarations(css: str) -> tuple[_Declaration, ...]:
    return tuple(
        (each.lower_name, tinycss2.serialize(each.value).strip(), each.important)
        for each in tinycss2.parse_blocks_contents(css)
        if each.type == "declaration"
        and re.fullmatch(r"(--|[a-z])[a-z0-9_-]*", each.lower_name)
        and each.lower_name not in _NOT_PROPERTIES
    )


def _fill_variables(element: Element, inherited: dict[str, str]) -> None:
    """Replace each `var(--name)` and `var(--name, fallback)`."""
    names = [name for name in element.attrib if name.startswith("--")]
    own = {name: element.attrib.pop(name) for name in names}
    variables = inherited | own if own else inherited
    for name, value in element.items():
        # A variable may be made of others.
        for _ in range(4):
            if "var(" in value and len(value) < _LONGEST_VALUE:
                value = _VARIABLE.sub(
                    lambda found: variables.get(found[1].lower(), found[2])[:200].strip(), value
                )
                element.set(name, value or "inherit")
    for child in element:
        _fill_variables(child, variables)
