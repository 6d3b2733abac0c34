import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.typeset.markup import Span, escape_markup, parse_markup


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("", []),
        ("a **b** *c*", [Span("a "), Span("b", bold=True), Span(" "), Span("c", italic=True)]),
        ("***a***", [Span("a", True, True)]),
        ("**a *b***", [Span("a ", True), Span("b", True, True)]),
        ("***a** b*", [Span("a", True, True), Span(" b", italic=True)]),
        ("**a*b*c**", [Span("a", True), Span("b", True, True), Span("c", True)]),
        ("**a***b*", [Span("a", True), Span("b", italic=True)]),
        ("*2*3", [Span("*2*3")]),
        ("[icon:sun][Icon: sun ]", [Span("sun", icon=True)] * 2),
        ("**2[icon:sun]**", [Span("2", True), Span("sun", True, icon=True)]),
        (r"\*a\* \[icon:sun] \\", [Span("*a* [icon:sun] \\")]),
    ],
)
def test_markup(text, spans):
    assert parse_markup(text) == tuple(spans)


@pytest.mark.parametrize(
    "text", ["2 * 3 * 4", "2*3*4", "*", "a* b*", "**open", "[icon:]", "[a]", r"C:\new", "a\\"]
)
def test_what_is_not_markup_stays_as_typed(text):
    assert parse_markup(text) == (Span(text),)


PIECES = st.lists(st.sampled_from(["*", "**", "\\", "[", "]", "[icon:", " ", "\n", "a", "b"]))


@given(PIECES.map("".join))
def test_no_letter_is_lost(text):
    printed = "".join(span.text for span in parse_markup(text))
    assert re.findall("[ab]", printed) == re.findall("[ab]", text)


@given(st.text())
def test_any_text_can_be_escaped(text):
    spans = parse_markup(escape_markup(text))
    assert spans == ((Span(text),) if text else ())
