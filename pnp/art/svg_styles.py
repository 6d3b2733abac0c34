"""An SVG's style sheets and style attributes, turned into plain attributes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2  # type: ignore[import-untyped]
import tinycss2  # type: ignore[import-untyped]

from pnp.art.svg import cannot_draw, reaches_outside

_Declaration = tuple[str, str, bool]
"""A property, its value, and whether it is marked important."""

_HARMLESS_RULES = {"charset", "namespace", "font-face", "keyframes"}
_NOT_PROPERTIES = {"id", "href", "class", "style", "xmlns"}


def apply_styles(root: Element) -> None:
    """Set each element's attributes as the cascade decides, and remove the CSS."""
    matcher = cssselect2.Matcher()
    for sheet in root.iter("style"):
        for selector, declarations in _rules(sheet.text or ""):
            matcher.add_selector(selector, declarations)
    styled = []
    for wrapped in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapped.etree_element
        matches = matcher.match(wrapped)
        found = [each for _, _, pseudo, rule in matches if not pseudo for each in rule]
        styled.append((element, [*found, *_declarations(element.get("style", ""))]))
    for element, found in styled:
        element.attrib.pop("style", None)
        element[:] = [child for child in element if child.tag != "style"]
        for name, value, _ in sorted(found, key=lambda declaration: declaration[2]):
            element.set(name, value)
    _fill_variables(root, {})


def _rules(css: str) -> Iterator[tuple[Any, tuple[_Declaration, ...]]]:
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "error":
            raise ValueError(f"its style sheet is not valid: {rule.message}")
        prelude = tinycss2.serialize(rule.prelude).strip()
        if rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                raise cannot_draw(f'the selector "{prelude[:30]}"') from None
            declarations = _declarations(tinycss2.serialize(rule.content))
            yield from ((selector, declarations) for selector in selectors)
        elif rule.lower_at_keyword == "import":
            raise reaches_outside(prelude)
        elif rule.lower_at_keyword not in _HARMLESS_RULES and "dark" not in prelude:
            raise cannot_draw(f"@{rule.at_keyword[:30]} in its style sheet")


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
    """Replace each value that is wholly `var(--name)` or `var(--name, fallback)`."""
    names = [name for name in element.attrib if name.startswith("--")]
    own = {name: element.attrib.pop(name) for name in names}
    variables = inherited | own if own else inherited
    for name, value in element.items():
        if found := re.fullmatch(r"var\(\s*+(--[\w-]++)\s*+,?(.*)\)", value):
            element.set(name, variables.get(found[1].lower(), found[2].strip() or "inherit"))
    for child in element:
        _fill_variables(child, variables)
