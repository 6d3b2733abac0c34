"""One image for each side of each card, plain or as a print shop wants it."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from pnp.base.lengths import CARD_SIZES, Size
from pnp.publish.build import file_name
from pnp.publish.exporting import Design, Export
from pnp.publish.images import cut_out, images_of, png, turned_over
from pnp.publish.selection import Copy
from pnp.publish.shops import Product, Shop
from pnp.render.renderer import BOTH_FACES, Face, Order
from pnp.render.side import Side

Layout = Literal["flat", "shop"]
COUNTS = "counts.csv"
_BACKS_KEPT = 32


@dataclass(frozen=True, slots=True)
class Imaging:
    dpi: int = 300
    bleed: float = 0
    shop: Shop | None = None
    layout: Layout = "flat"


class CardImage(NamedTuple):
    path: Path
    copy: Copy
    face: Face
    needed: int


@dataclass(frozen=True, slots=True)
class _Batch:
    """Cards of one set, and how they are to be drawn."""

    export: Export
    designs: Sequence[Design]
    imaging: Imaging
    product: Product

    def sides(self, *faces: Face) -> Iterator[Side]:
        size, bleed = self.product.size, self.imaging.bleed
        orders = (Order(c.card, face, c.owner, bleed) for c, _ in self.designs for face in faces)
        return self.export.renderer.sides(orders, size.turned() if self._turned else size)

    @property
    def _turned(self) -> bool:
        own, wanted = self.designs[0][0].size, self.product.size
        return (own.width > own.height) != (wanted.width > wanted.height)

    def image(self, side: Side, face: Face) -> Future[bytes]:
        """Packing takes the longest, so other threads do it while the next card is drawn."""
        dpi, bleed = self.imaging.dpi, self.imaging.bleed
        (image,) = images_of([side], dpi, bleed)
        if not self.imaging.shop:
            # A shop cuts the shape itself, and refuses or blackens what is clear.
            image = cut_out(image, self.product.shape, side.size, bleed)
        upright = turned_over(image, face) if self._turned else image
        return self.export.renderer.supplies.pool.submit(png, upright, dpi)


def _product(copy: Copy, shop: Shop | None, export: Export) -> Product:
    if shop and (product := shop.product_for(copy.size, copy.shape)):
        return product
    upright = Size(*sorted(copy.size))
    if shop:
        export.renderer.supplies.problems.warn(
            f"Cards of {upright} keep their size and get {shop.bleed:.1f} mm of bleed. Compare the "
            f"images with {shop.name}'s template before you order.",
            kind="unknown-size",
        )
    name = next((name for name, size in CARD_SIZES.items() if size == upright), str(upright))
    name = name.replace(" ", "") + ("" if copy.shape == "rect" else f"-{copy.shape}")
    return Product(name, upright if shop else copy.size, copy.shape)


def _flat(batch: _Batch, backs: dict[str, Future[bytes]]) -> Iterator[CardImage]:
    export, sides = batch.export, batch.sides(*BOTH_FACES)
    for copy, count in batch.designs:
        stem = export.unique(f"{copy.card.id}-player-{copy.owner}" if copy.owner else copy.card.id)
        for face in BOTH_FACES:
            side = next(sides)
            key = f"{face} {copy.shape} {side.fingerprint()}"
            data = backs.get(key) or batch.image(side, face)
            if face == "back" and len(backs) < _BACKS_KEPT:
                backs[key] = data
            yield CardImage(export.write_when_ready(f"{stem}-{face}.png", data), copy, face, count)


def _by_set(batch: _Batch) -> Iterator[CardImage]:
    """One folder is one deck to order: its fronts, and each different back once."""
    export, first = batch.export, batch.designs[0][0]
    name = f"{first.card.set}-player-{first.owner}" if first.owner else first.card.set
    size = file_name(batch.product.name)
    folder = f"{size}/{export.unique(name, size)}"
    shared = len({side.fingerprint() for side in batch.sides("back")}) == 1
    backs: dict[str, Path] = {}
    sides = batch.sides(*BOTH_FACES)
    for copy, count in batch.designs:
        stem, front, back = export.unique(copy.card.id, folder), next(sides), next(sides)
        path = export.write_when_ready(f"{folder}/fronts/{stem}.png", batch.image(front, "front"))
        yield CardImage(path, copy, "front", count)
        if (look := back.fingerprint()) not in backs:
            back_name = "back.png" if shared else f"backs/{stem}.png"
            backs[look] = export.write_when_ready(
                f"{folder}/{back_name}", batch.image(back, "back")
            )
        yield CardImage(backs[look], copy, "back", count)


def _counts(images: Sequence[CardImage], folder: Path) -> bytes:
    """Our own file names hold no comma or quote, and never start as a formula does."""
    names = [image.path.relative_to(folder).as_posix() for image in images]
    rows = (f"{names[n]},{names[n + 1]},{images[n].needed}" for n in range(0, len(images), 2))
    return "\r\n".join(["front,back,count", *rows, ""]).encode("utf-8-sig")


def export_png(export: Export, imaging: Imaging) -> list[CardImage]:
    """Write the images, and list each card's front and then its back."""
    designs = export.designs()
    images: list[CardImage] = []
    backs: dict[str, Future[bytes]] = {}
    for _, run in groupby(designs, lambda design: (design[0].card.set, design[0].owner)):
        alike = list(run)
        batch = _Batch(export, alike, imaging, _product(alike[0][0], imaging.shop, export))
        for image in _by_set(batch) if imaging.layout == "shop" else _flat(batch, backs):
            images.append(image)
            export.progress(len(images), 2 * len(designs))
    if imaging.layout == "shop":
        export.write(COUNTS, _counts(images, export.folder))
    return images
