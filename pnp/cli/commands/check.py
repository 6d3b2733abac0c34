"""pnp check: find every problem in a deck without printing it."""

import typer

from pnp.base.errors import Problems
from pnp.cli import options, printing
from pnp.cli.output import counted, printable, show_warnings

app = typer.Typer()


@app.command()
def check(
    deck: options.DeckArgument = "faces",
    language: options.Language = None,
    translations: options.Translations = None,
    encoding: options.Encoding = None,
    template: printing.TemplateName = None,
    size: printing.CardSize = None,
    strict: options.Strict = False,
) -> None:
    """Find every problem in a deck, without writing anything."""
    from pnp.deck.game_checks import check_game
    from pnp.publish.checks import check_layout

    problems = Problems()
    wanted = printing.Wanted(
        deck, language, translations, encoding=encoding, template=template, size=size
    )
    loaded = wanted.load(problems)
    proved = check_game(loaded, problems)
    check_layout(loaded, problems)
    if not (any(loaded.cards()) or loaded.boards or loaded.booklets or problems.errors):
        problems.error(f"{loaded.title} has no cards to print. Add rows with a count above 0.")
    show_warnings(() if strict else problems.warnings)
    problems.raise_errors(strict)
    cards = counted(sum(card.count for card in loaded.cards()), "card")
    print(printable("\n".join([f"{loaded.title} is ready to print: {cards}.", *proved])))
