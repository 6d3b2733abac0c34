"""One image for each side of each card, plain or as a print shop wants it."""

from dataclasses import dataclass
from itertools import groupby

from PIL.Image import Transpose

from pnp.base.lengths import CARD_SIZES, INCH, Size
from pnp.publish.exporting import Export
from pnp.publish.images import images_of, png
from pnp.render.renderer import BOTH_FACES, Order

_POKER_IN_INCHES = Size(2.5 * INCH, 3.5 * INCH)


@dataclass(frozen=True, slots=True)
class Shop:
    name: str
    bleed: float
    poker: Size
    """The size at which a poker card is drawn, to give the shop's pixels at 300 dpi."""


SHOPS = {
    "game-crafter": Shop("The Game Crafter", INCH / 8, _POKER_IN_INCHES),
    "mpc": Shop("MakePlayingCards", 0.12 * INCH, Size(744 / 300 * INCH, 1038 / 300 * INCH)),
    "mpc-inch": Shop("MakePlayingCards", 0.12 * INCH, _POKER_IN_INCHES),
}


def _size_for(size: Size, shop: Shop, export: Export) -> Size:
    upright = Size(*sorted(size))
    if any(abs(a - b) > 1 for a, b in zip(upright, CARD_SIZES["poker"], strict=True)):
        export.renderer.supplies.problems.warn(
            f"Cards of {upright} keep their size and get {shop.bleed:.1f} mm of bleed. Compare the "
            f"images with {shop.name}'s template before you order."
        )
        return size
    return shop.poker if size == upright else shop.poker.turned()


def export_png(
    export: Export, dpi: int, bleed: float, shop: Shop | None
) -> list[dict[str, object]]:
    """Write the images, and list them."""
    designs, bleed = export.designs(), shop.bleed if shop else bleed
    written: list[dict[str, object]] = []
    backs: dict[str, bytes] = {}
    for size, run in groupby(designs, lambda design: design[0].size):
        alike = list(run)
        orders = [
            Order(copy.card, face, copy.owner, bleed) for copy, _ in alike for face in BOTH_FACES
        ]
        sides = export.renderer.sides(orders, _size_for(size, shop, export) if shop else None)
        for copy, count in alike:
            stem = export.unique(
                f"{copy.card.id}-player-{copy.owner}" if copy.owner else copy.card.id
            )
            for face in BOTH_FACES:
                side = next(sides)
                if not (data := backs.get(side.fingerprint())):
                    (image,) = images_of([side], dpi, bleed)
                    if shop and image.width > image.height:
                        # Shops take cards upright. Opposite turns keep the top edges together.
                        image = image.transpose(
                            Transpose.ROTATE_270 if face == "front" else Transpose.ROTATE_90
                        )
                    data = png(image, dpi)
                    if face == "back" and len(backs) < 32:
                        backs[side.fingerprint()] = data
                path = export.write(f"{stem}-{face}.png", data)
                card = copy.card
                written.append(
                    {
                        "path": str(path),
                        "id": card.id,
                        "set": card.set,
                        "side": face,
                        "count": count,
                    }
                )
                export.progress(len(written), 2 * len(designs))
    return written
