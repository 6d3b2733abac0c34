"""Redraws the README's picture of real cards: python -m tools.cover"""

import io
from pathlib import Path

from PIL import Image, ImageDraw

from pnp.deck.load import load_deck
from pnp.table.pictures import card_png

ROWS = (
    ("male-26", "female-01", "animal-02", "female-36", "male-02", "bruno"),
    ("impression-002", "impression-004", "choice-1-3", "choice-4-6", "impression-011"),
)
GAP = 16


def main():
    decks = [load_deck(name) for name in ("faces", "face-crime")]
    cards = {card.id: (deck, card) for deck in decks for card in deck.cards()}
    rows = [
        [Image.open(io.BytesIO(card_png(*cards[id], False))).reduce(2) for id in row]
        for row in ROWS
    ]
    widths = [sum(card.width + GAP for card in row) + GAP for row in rows]
    heights = [max(card.height for card in row) for row in rows]
    cover, y = Image.new("RGB", (max(widths), sum(heights) + 3 * GAP), "#2f4858"), GAP
    for row, width, height in zip(rows, widths, heights, strict=True):
        x = (cover.width - width) // 2 + GAP
        for card in row:
            corners = Image.new("L", (card.width * 4, card.height * 4))
            ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 48, 255)
            cover.paste(card, (x, y + (height - card.height) // 2), corners.reduce(4))
            x += card.width + GAP
        y += height + GAP
    cover.save(Path(__file__).parents[1] / "docs" / "images" / "cards.png", optimize=True)


if __name__ == "__main__":
    main()
