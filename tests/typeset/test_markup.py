import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.typeset.markup import (
    Span,
    escape_markup,
    first_mark,
    parse_markup,
    with_short_forms,
    write_markup,
)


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
        (r"One\nTwo<br>3<BR />4", [Span("One\nTwo\n3\n4")]),
        (r"A:\nParis\n\nb", [Span("A:\nParis\n\nb")]),
        ("<b>a<I>b</b>c</i>", [Span("a", True), Span("b", True, True), Span("c", italic=True)]),
        ("<div>a</div><div>b &amp;&#33;", [Span("\na\nb &!")]),
        (
            '[colour:red]a<font color="#00f">b</font>c[/color]',
            [Span("a", colour="red"), Span("b", colour="#00f"), Span("c", colour="red")],
        ),
        (r"\<b>a\</b> \\n", [Span(r"<b>a</b> \n")]),
        (r"\*a\* \[icon:sun] \\", [Span("*a* [icon:sun] \\")]),
    ],
)
def test_markup(text, spans):
    assert parse_markup(text) == tuple(spans)


@pytest.mark.parametrize(
    "text",
    [
        "2 * 3 * 4",
        "2*3*4",
        "*",
        "a* b*",
        "**open",
        "[icon:]",
        "[a]",
        r"C:\new",
        "a\\",
        r"my\notes\old",
        r"a \neq b",
        "a<b>c",
        "</i>",
        "1 < 2 & 3 > 2",
        "R&D;",
        "&notit;",
        "[colour:red]a",
    ],
)
def test_what_is_not_markup_stays_as_typed(text):
    assert parse_markup(text) == (Span(text),)
    assert first_mark(text) is None


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        (r"a\nb", r"\n"),
        ("a<br>", "<br>"),
        ("<i>a</i>", "<i>"),
        ("**a**", "**"),
        ("*sigh*", None),
        ("it&#39;s", "&#39;"),
    ],
)
def test_marks_are_noticed(text, mark):
    assert first_mark(text) == mark


def test_short_forms_are_icons_with_markup_and_without():
    forms = {"{T}": "tap", "{TT}": "two", "HP!": "heart"}
    spans = (
        Span("tap", icon=True),
        Span("two", icon=True),
        Span(" WHP! 2"),
        Span("heart", icon=True),
    )
    assert parse_markup("{T}{TT} WHP! 2HP!", forms) == spans
    assert with_short_forms("{T}{TT} WHP! 2HP!", forms) == spans
    assert parse_markup(r"\{T}", forms) == (Span("{T}"),)
    assert with_short_forms("**a**", forms) == "**a**"


MARKS = ["*", "**", "\\", "[", "]", "[icon:", "<b>", "</b>", "<i>", "</i>", "<br>", "<", ">", "&"]
MARKS += ["[colour:red]", "[/colour]", "&lt;", "\\n", "n", ";"]
PIECES = st.lists(st.sampled_from([*MARKS, " ", "\n", "x", "y"]))


@given(PIECES.map("".join))
def test_no_letter_is_lost(text):
    printed = "".join(span.text for span in parse_markup(text))
    assert re.findall("[xy]", printed) == re.findall("[xy]", text)


@given(PIECES.map("".join))
def test_what_is_written_back_reads_the_same(text):
    spans = parse_markup(text)
    assert parse_markup(write_markup(spans)) == spans


@given(st.text() | PIECES.map("".join))
def test_any_text_can_be_escaped(text):
    spans = parse_markup(escape_markup(text))
    assert spans == ((Span(text),) if text else ())


def test_forum_tags_are_noticed_and_read_in_pairs():
    assert first_mark("Your [b]best[/b] trick") == "[b]"
    assert parse_markup("[B]a[/B][i]b[/i] x[i]") == (
        Span("a", bold=True),
        Span("b", italic=True),
        Span(" x[i]"),
    )
