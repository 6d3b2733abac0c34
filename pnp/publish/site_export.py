"""Static record pages, so that a card built with --qr-base scans to something with no server."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from pnp.deck.codes import in_type
from pnp.publish.exporting import Export
from pnp.publish.further import unfolded
from pnp.publish.images import cut_out, images_of, pixels, png
from pnp.typeset.languages import is_right_to_left

_DPI = 200


def export_site(export: Export) -> Path:
    """Write a page and a picture for each card, and give the path of the index."""
    deck = export.renderer.deck
    pages = Environment(
        loader=PackageLoader("pnp.publish", "site"), autoescape=True, undefined=StrictUndefined
    )
    pages.globals |= {
        "deck": deck,
        "direction": "rtl" if is_right_to_left(deck.language) else "ltr",
        "in_type": in_type,
        "name_of": deck.name_of,
    }
    cards = export.selection.cards()
    sets = {each.name: each for each in deck.sets}
    images = images_of((unfolded(card, export.renderer) for card in cards), _DPI)
    for done, (card, image) in enumerate(zip(cards, images, strict=True), 1):
        shape, size = sets[card.set].shape, sets[card.set].size
        # Text that carries on gives a picture of several sides, which no one outline fits.
        picture = cut_out(image, shape, size) if image.size == pixels(size, _DPI) else image
        packed = export.renderer.supplies.pool.submit(png, picture, _DPI)
        export.write_when_ready(f"C/{card.code}/front.png", packed)
        export.write(
            f"C/{card.code}/index.html", pages.get_template("card.html").render(card=card).encode()
        )
        export.progress(done, len(cards))
    return export.write("index.html", pages.get_template("index.html").render(cards=cards).encode())
