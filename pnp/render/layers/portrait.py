"""The portrait layer."""

from collections.abc import Iterable
from typing import Annotated

from pnp.art.outlines import IDENTITY, write_numbers
from pnp.base.errors import PnpError
from pnp.base.lengths import Box
from pnp.render import paths
from pnp.render.keys import about
from pnp.render.layer import Layer, Length
from pnp.render.layers.picture import Picture
from pnp.render.scope import Misread, Scope
from pnp.render.side import Mark
from pnp.render.sketch import Sketch

PORTRAIT_COLUMNS = (
    "head", "expression", "beard", "glasses", "skin", "hair", "clothes",
    "portrait_outfit", "portrait_hat", "portrait_prop", "portrait_extra", "portrait_scene",
    "portrait_pose", "portrait_trim",
)  # fmt: skip


class Portrait(Layer, frozen=True, kw_only=True):
    """A person drawn from the card's columns."""

    overlay: Annotated[str, about("picture", "A picture to draw over the person.")] = ""
    radius: Annotated[Length, about("length", "Rounds the corners.")] = 0

    def columns_read(self) -> Iterable[str]:
        return PORTRAIT_COLUMNS

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        from pnp.art import people, wardrobe

        fields = {name: scope.get(name) for name in PORTRAIT_COLUMNS}
        try:
            if wardrobe.is_costumed(fields):
                drawings = wardrobe.costumed(fields)
            else:
                drawings = [wardrobe.Placed(IDENTITY, people.portrait(fields))]
        except PnpError as error:
            raise Misread(error, *(f"{{{name}}}" for name in fields)) from None
        side, (x, y) = max(box.size), box.centre
        outline = paths.rectangle(box, scope.length(self.radius, min(box.size)))
        frame = paths.moved(x - side / 2, y - side / 2, side / people.FRAME)
        sketch.marks.append(f"q {outline} W n {frame}")
        for matrix, drawing in drawings:
            moved: list[Mark] = [f"q {write_numbers(matrix, 4)} cm", drawing, "Q"]
            sketch.marks += [drawing] if matrix == IDENTITY else moved
        sketch.marks.append("Q")
        Picture(file=self.overlay, radius=self.radius, place=self.place).draw(box, scope, sketch)
