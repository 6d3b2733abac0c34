"""The text layer."""

from typing import Annotated, ClassVar, Literal

from pnp.base.lengths import Box
from pnp.render.keys import about
from pnp.render.layer import Layer, Length
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch


class Text(Layer, frozen=True, kw_only=True):
    """Words, which wrap and shrink to fit their box."""

    must_show: ClassVar[bool] = True

    text: Annotated[str, about("text", "Words and fields. A blank draws nothing.")]
    colour: Annotated[str, about("colour", "The colour of the letters.")] = "#1f1f1f"
    font: Annotated[str, about("font", "A font's name or file.", choices=("serif", "sans"))] = (
        "serif"
    )
    weight: Annotated[int, about("whole", "400 is plain and 700 is bold.", least=100, most=900)] = (
        500
    )
    italic: Annotated[bool, about("switch", "Slants the letters.")] = False
    size: Annotated[Length, about("length", "In points, or a share of the box's height.")] = 12
    min_size: Annotated[Length, about("length", "How small the text may shrink.")] = 7
    leading: Annotated[
        float, about("number", "From line to line, in sizes; 1.2 is usual.", least=0.5, most=5)
    ] = 1.2
    align: Annotated[
        Literal["left", "centre", "right", "start", "center", "end", "justify"],
        about(
            "choice",
            "Where lines lie.",
            choices=("left", "centre", "right", "start", "end", "justify"),
        ),
    ] = "centre"
    valign: Annotated[
        Literal["top", "middle", "bottom", "centre", "center"],
        about("choice", "Where the text lies in its box.", choices=("top", "middle", "bottom")),
    ] = "middle"
    balance: Annotated[bool, about("switch", "Evens out the lines.")] = True
    letter_spacing: Annotated[
        float, about("number", "Room between letters, in sizes; try 0.1.", least=-0.2, most=2)
    ] = 0
    capitals: Annotated[
        Literal["none", "all", "small"], about("choice", "Sets it in capitals or small capitals.")
    ] = "none"
    outline: Annotated[str, about("colour", "A colour around the letters, to read over art.")] = ""
    outline_thickness: Annotated[
        Length | None, about("length", "Follows the size of the text unless it is given.")
    ] = None
    hyphenate: Annotated[bool, about("switch", "Breaks a long word to keep the size.")] = True
    markup: Annotated[bool, about("switch", "Reads marks such as **bold** and [icon:name].")] = (
        False
    )
    bilingual: Annotated[bool, about("switch", "Shows both languages when two are printed.")] = (
        False
    )
    overflow: Annotated[
        Literal["error", "back", "card"], about("choice", "Where text that is too long carries on.")
    ] = "error"
    same_size: Annotated[bool, about("switch", "Uses one size on all the cards of a set.")] = False

    def overlaps_itself(self) -> bool:
        return bool(self.outline)

    def carries_on(self) -> str:
        return "" if self.overflow == "error" else self.overflow

    def shares_size(self) -> bool:
        return self.same_size

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        from pnp.render.words import draw_text

        draw_text(self, box, scope, sketch)
