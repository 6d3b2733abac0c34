"""The icon layer."""

from typing import Annotated, ClassVar

from pnp.base.lengths import Box
from pnp.render.icons import Art, icon_art, short_forms, within
from pnp.render.ink import Use, both_colours
from pnp.render.keys import about
from pnp.render.layer import Layer
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch, paint


class Icon(Layer, frozen=True, kw_only=True):
    """A small drawing, by its name."""

    must_show: ClassVar[bool] = True

    icon: Annotated[str, about("icon", "A bundled icon, or one in the deck's icons folder.")]
    colour: Annotated[str, about("colour", "Tints the parts that have no colour.")] = "#1f1f1f"

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        if not scope.fill(self.icon).strip() or not (colour := paint(self.colour, scope)):
            return
        use: Use = "kept" if self.keep_ink else "detail"

        def named(name: str) -> Art:
            name, forms = name.strip(), short_forms(scope)
            name = forms.get(name) or forms.get(f"{{{name}}}") or name
            return icon_art(name, box, colour, use, scope, sketch)

        art = scope.read(self.icon, named)
        sketch.marks += [f"q {both_colours(colour, sketch.ink, use)}", *within(art, box), "Q"]
