"""What every type of layer has: a box, a condition, and a way to draw itself."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from msgspec import Struct, field

from pnp.base.errors import Place
from pnp.base.lengths import Box
from pnp.render.keys import about

if TYPE_CHECKING:
    from pnp.render.scope import Scope
    from pnp.render.sketch import Sketch

Length = float | str
"""Millimetres, or text such as "50%", "100% - 7mm" or "{margin}"."""
Number = float | str
"""A number, or text such as "{cost}" or "{cost} * 30"."""
Corners = float | str | list[float | str]
"""One radius, or four: clockwise from the top left."""
Conditions = str | list[str]
SHAPES = ("box", "card", "circle", "ellipse", "triangle", "diamond", "hexagon", "star")
ACROSS, DOWN = ("left", "width", "right"), ("top", "height", "bottom")


class Layer(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """A subclass in the `layers` folder is a type of layer, named as its file is."""

    must_show: ClassVar[bool] = False
    """Whether it is surely a slip for the layer to lie off the card."""
    may_be_flat: ClassVar[bool] = False
    needs_one_of: ClassVar[tuple[str, ...]] = ()
    """Keys without any of which nothing would show."""

    name: Annotated[str, about("text", "What messages and other templates call it.")] = ""
    when: Annotated[Conditions, about("condition", "Draws it only when this holds.")] = field(
        default_factory=list
    )
    inset: Annotated[Length, about("length", "The distance from each edge not given.")] = 0
    left: Annotated[Length | None, about("length", "The distance from the left edge.")] = None
    right: Annotated[Length | None, about("length", "The distance from the right edge.")] = None
    width: Annotated[Length | None, about("length", "With no edge given, it is centred.")] = None
    top: Annotated[Length | None, about("length", "The distance from the top edge.")] = None
    bottom: Annotated[Length | None, about("length", "The distance from the bottom edge.")] = None
    height: Annotated[Length | None, about("length", "With no edge given, it is centred.")] = None
    square: Annotated[bool, about("switch", "Shrinks the box to a square.")] = False
    rotate: Annotated[Number, about("number", "Degrees clockwise.", least=-360, most=360)] = 0
    opacity: Annotated[
        Number, about("number", "From 0 (unseen) to 1 (solid).", least=0, most=1)
    ] = 1
    clip: Annotated[
        str | list[str],
        about("points", "A shape or points, outside which nothing shows.", choices=SHAPES),
    ] = ""
    shadow: Annotated[str, about("colour", "The colour of a shadow beneath it.")] = ""
    shadow_offset: Annotated[str, about("pair", "How far across and down the shadow falls.")] = (
        "0.3 0.5"
    )
    shadow_blur: Annotated[Length, about("length", "How soft the shadow is; 0 is sharp.")] = 0.6
    shadow_opacity: Annotated[
        Number, about("number", "How dark the shadow is.", least=0, most=1)
    ] = 0.5
    keep_ink: Annotated[bool, about("switch", "Keeps its full strength when ink is low.")] = False
    place: Place = Place("")
    """Where the layer was written."""
    trail: tuple[int, ...] = ()
    """Its index among the template's layers, after those of the groups that it is in."""

    @cached_property
    def memories(self) -> dict[tuple[str, ...], tuple[list[str], list[str], dict[object, Any]]]:
        """For `recalled`: by keys, their texts, the fields in those, and each case's result."""
        return {}

    def draw(self, box: Box, scope: "Scope", sketch: "Sketch") -> None:
        """Add marks to the sketch. A `PnpError` is reported with the layer or the cell at fault."""
        raise NotImplementedError

    def carries_on(self) -> str:
        """Where its text goes when it is too long: "back", "card", or nowhere."""
        return ""

    def shares_size(self) -> bool:
        """Whether its text is one size on all the cards of a set."""
        return False

    def overlaps_itself(self) -> bool:
        return True

    def check(self) -> None:
        """Raise a `PnpError` for keys that are each sound but do not go together."""

    def silhouette(self, box: Box, scope: "Scope", sketch: "Sketch") -> str | None:
        """The path that it fills solidly, if it has one, for a finer shadow."""
        return None

    def columns_read(self) -> Iterable[str]:
        """Fields that it reads if a card has them, though no key names them."""
        return ()
