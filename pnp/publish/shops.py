"""The sizes that print shops cut."""

from dataclasses import dataclass
from typing import NamedTuple

from pnp.base.lengths import INCH, Size
from pnp.base.shapes import Shape

_NEAR_ENOUGH = 1.0


class Product(NamedTuple):
    name: str
    size: Size
    """The way up that the shop takes it. Drawn at this size, it has the shop's pixels."""
    shape: Shape = "rect"


@dataclass(frozen=True, slots=True)
class Shop:
    name: str
    bleed: float
    products: tuple[Product, ...]

    def product_for(self, size: Size, shape: Shape) -> Product | None:
        for product in self.products:
            sides = zip(sorted(size), sorted(product.size), strict=True)
            if product.shape == shape and all(abs(a - b) <= _NEAR_ENOUGH for a, b in sides):
                return product
        return None


def _inches(name: str, width: float, height: float, shape: Shape = "rect") -> Product:
    return Product(name, Size(width * INCH, height * INCH), shape)


_GAME_CRAFTER = (
    _inches("poker", 2.5, 3.5),
    _inches("bridge", 2.25, 3.5),
    _inches("mini", 1.75, 2.5),
    _inches("tarot", 2.75, 4.75),
    _inches("jumbo", 3.5, 5.5),
    _inches("micro", 1.25, 1.75),
    _inches("domino", 1.75, 3.5),
    _inches("business", 2, 3.5),
    _inches("small-square", 2.5, 2.5),
    _inches("euro-square", 2.75, 2.75),
    _inches("square", 3.5, 3.5),
    _inches("circle", 3.5, 3.5, "round"),
    _inches("hex", 3.75, 3.25, "hex"),
)
SHOPS = {
    "game-crafter": Shop("The Game Crafter", INCH / 8, _GAME_CRAFTER),
    "mpc": Shop("MakePlayingCards", 0.12 * INCH, (_inches("poker", 744 / 300, 1038 / 300),)),
    "mpc-inch": Shop("MakePlayingCards", 0.12 * INCH, (_inches("poker", 2.5, 3.5),)),
}
