"""`pnp cards`: the cards of a deck, as pnp reads them."""

import typer

from pnp.base.errors import Problems
from pnp.cli.options import DeckArgument, Encoding, Json, Language, Strict, Translations
from pnp.cli.output import counted, printable, show_json, show_warnings

app = typer.Typer()


@app.command()
def cards(
    deck: DeckArgument = "faces",
    language: Language = None,
    translations: Translations = None,
    encoding: Encoding = None,
    strict: Strict = False,
    as_json: Json = False,
) -> None:
    """List a deck's cards, with their ids and codes."""
    from pnp.deck.codes import in_type
    from pnp.deck.load import load_deck

    problems = Problems()
    loaded = load_deck(
        deck, language=language, translations=translations, encoding=encoding, problems=problems
    )
    show_warnings(() if strict else problems.warnings)
    problems.raise_errors(strict)
    if as_json:
        listed = [
            {"id": c.id, "set": c.set, "code": c.code, "count": c.count, "fields": dict(c.fields)}
            for c in loaded.cards()
        ]
        show_json({"deck": loaded.id, "language": "+".join(loaded.languages), "cards": listed})
        return
    for card_set in loaded.sets:
        copies = counted(sum(card.count for card in card_set.cards), "card")
        print(printable(f"{card_set.name}: {copies}, {card_set.size}"))
        width = max((len(card.id) for card in card_set.cards), default=0)
        for card in card_set.cards:
            words = [card.fields[name] for name in ("title", "text") if card.fields.get(name)]
            summary = " ".join((": ".join(words) or card.fields.get("image", "")).split())
            times = f"{card.count} x " if card.count > 1 else ""
            line = f"  {in_type(card.code)}  {card.id:{width}}  {times}{summary}"
            print(printable(line.rstrip()))
