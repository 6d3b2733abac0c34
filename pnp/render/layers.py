"""What a template file may say: its own keys, and those of each type of layer."""

from typing import Any, Literal

from msgspec import Struct, field

from pnp.base.errors import Place

Length = float | str
"""Millimetres, or text such as "50%", "100% - 7mm" or "{margin}"."""
Conditions = str | list[str]


class Layer(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = ""
    when: Conditions = field(default_factory=list)
    inset: Length = 0
    left: Length | None = None
    right: Length | None = None
    width: Length | None = None
    top: Length | None = None
    bottom: Length | None = None
    height: Length | None = None
    square: bool = False
    rotate: float | str = 0
    keep_ink: bool = False
    place: Place = Place("")
    """Where the layer was written. Not a key."""


class Outlined(Layer, frozen=True, kw_only=True):
    fill: str = ""
    stroke: str = ""
    thickness: Length = 0.3
    dashed: bool = False


class Rect(Outlined, frozen=True, kw_only=True):
    radius: Length = 0


class Ellipse(Outlined, frozen=True, kw_only=True):
    pass


class Line(Layer, frozen=True, kw_only=True):
    stroke: str = "black"
    thickness: Length = 0.3
    dashed: bool = False


class Text(Layer, frozen=True, kw_only=True):
    text: str
    colour: str = "#1f1f1f"
    font: str = "serif"
    weight: int = 500
    italic: bool = False
    size: Length = 12
    min_size: Length = 7
    leading: float = 1.2
    align: Literal["left", "centre", "right", "start", "center", "end"] = "centre"
    valign: Literal["top", "middle", "bottom", "centre", "center"] = "middle"
    balance: bool = True
    markup: bool = False
    bilingual: bool = False


class Picture(Layer, frozen=True, kw_only=True):
    file: str = "{image}"
    fit: str = "fill"
    focus: str = ""
    radius: Length = 0


class Portrait(Layer, frozen=True, kw_only=True):
    overlay: str = ""
    radius: Length = 0


class Icon(Layer, frozen=True, kw_only=True):
    icon: str
    colour: str = "#1f1f1f"


class Qr(Layer, frozen=True, kw_only=True):
    of: str = ""


class Pattern(Layer, frozen=True, kw_only=True):
    style: Literal["dots", "maze"] = "dots"
    colour: str = "#1f1f1f"
    spacing: Length = 3
    fade: Length = 0


class Group(Layer, frozen=True, kw_only=True):
    layers: list[Any]


class Repeat(Group, frozen=True, kw_only=True):
    over: int | str
    where: Conditions = field(default_factory=list)
    first: int | None = None
    columns: int | None = None
    rows: int | None = None
    gap: Length = 0


LAYER_TYPES: dict[str, type[Layer]] = {
    kind.__name__.lower(): kind
    for kind in (Rect, Ellipse, Line, Text, Picture, Portrait, Icon, Qr, Pattern, Group, Repeat)
}
ACROSS, DOWN = ("left", "width", "right"), ("top", "height", "bottom")
LENGTH_KEYS = (
    "inset", "left", "right", "width", "top", "bottom", "height",
    "thickness", "radius", "size", "min_size", "spacing", "fade", "gap",
)  # fmt: skip
COLOUR_KEYS = ("fill", "stroke", "colour")
CONDITION_KEYS = ("when", "where")


class TemplateFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int = 1
    extends: str | None = None
    mirror: bool | None = None
    size: str | None = None
    grow: bool | None = None
    values: dict[str, Any] = field(default_factory=dict)
    layers: list[dict[str, Any]] = field(default_factory=list)
