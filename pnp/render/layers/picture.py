"""The picture layer."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from pnp.base.lengths import Box
from pnp.deck.picture_folders import FRAMING_COLUMNS
from pnp.render.keys import about
from pnp.render.layer import Corners, Layer
from pnp.render.notation import parse_fit, parse_focus
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch


class Picture(Layer, frozen=True, kw_only=True):
    """A photo or a drawing."""

    must_show: ClassVar[bool] = True

    file: Annotated[str, about("picture", "The picture's file. A blank draws nothing.")] = "{image}"
    fit: Annotated[
        str,
        about(
            "choice", "Crops it, or shows all of it.", choices=("fill", "whole"), parse=parse_fit
        ),
    ] = "fill"
    focus: Annotated[
        str, about("text", 'What to keep when cropping: top, or "30% 20%".', parse=parse_focus)
    ] = ""
    radius: Annotated[Corners, about("corners", "Rounds the corners.")] = 0

    def columns_read(self) -> Iterable[str]:
        if "{" not in self.file:
            return ()
        return (*FRAMING_COLUMNS, *(f"back_{name}" for name in FRAMING_COLUMNS))

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        from pnp.render.framing import draw_picture

        draw_picture(self, box, scope, sketch)
