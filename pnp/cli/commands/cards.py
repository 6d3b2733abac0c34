"""`pnp cards`: the cards of a deck, as pnp reads them."""

from typing import Unpack

import typer

from pnp.base.errors import Problems
from pnp.base.phrases import counted
from pnp.base.terminal import printable
from pnp.cli.flags import DECK_FLAGS, with_flags
from pnp.cli.options import DeckArgument, Json, Strict
from pnp.cli.output import show_json, show_warnings
from pnp.library.options import DeckOptions

app = typer.Typer()


@app.command()
@with_flags(*DECK_FLAGS)
def cards(
    deck: DeckArgument = "faces",
    strict: Strict = False,
    as_json: Json = False,
    **options: Unpack[DeckOptions],
) -> None:
    """List a deck's cards, with their ids and codes."""
    from pnp.deck.codes import in_type
    from pnp.library.reading import read_deck

    problems = Problems()
    loaded = read_deck(deck, options, problems)
    show_warnings(() if strict else problems.warnings)
    problems.raise_errors(strict)
    if as_json:
        listed = [
            {"id": c.id, "set": c.set, "code": c.code, "count": c.count, "fields": dict(c.fields)}
            for c in loaded.cards()
            if c.count
        ]
        show_json({"deck": loaded.id, "language": "+".join(loaded.languages), "cards": listed})
        return
    for card_set in loaded.sets:
        copies = counted(sum(card.count for card in card_set.cards), "card")
        print(printable(f"{card_set.name}: {copies}, {card_set.size}"))
        width = max((len(card.id) for card in card_set.cards), default=0)
        for card in (each for each in card_set.cards if each.count):
            words = list(filter(None, map(card.shown, ("title", "text"))))
            summary = " ".join((": ".join(words) or card.shown("image")).split())
            times = f"{card.count} x " if card.count > 1 else ""
            line = f"  {in_type(card.code)}  {card.id:{width}}  {times}{summary}"
            print(printable(line.rstrip()))
