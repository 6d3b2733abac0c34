"""From a deck's name to the deck, in the language asked for."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pnp.base.errors import PnpError, Problems
from pnp.deck.decoding import Reading
from pnp.deck.languages import language_in_name, parse_languages
from pnp.deck.manifests import MANIFEST, Choices, bundled_decks, find_deck
from pnp.deck.model import Deck
from pnp.deck.originals import Original, read_original

_LISTED = "cards.list"
"""What messages call rows that came from no file."""


def load_original(name: str, reading: Reading, choices: Choices | None = None) -> Original:
    """The deck as written. If there is none to give, raises with every problem found so far."""
    choices = choices or Choices()
    try:
        if choices.records is not None:
            return read_original(Path.cwd() / _LISTED, reading, choices)
        source = find_deck(name, Path())
        local = Path(name, MANIFEST)
        if name in bundled_decks() and local.is_file() and local.resolve() != source:
            reading.problems.warn(
                f'"{name}" is the bundled deck. For your folder, write ./{name}',
                kind="bundled-name",
            )
        return read_original(source, reading, choices)
    except PnpError as error:
        raise PnpError.of((*reading.problems.errors, *error.problems)) from None


def load_deck(
    name: str,
    *,
    language: str | None = None,
    translations: Path | None = None,
    encoding: str | None = None,
    only_translated: bool = False,
    columns: Mapping[str, str] | None = None,
    markup: bool = False,
    sheet: str | None = None,
    template: str | None = None,
    rows: Sequence[Mapping[str, object]] | None = None,
    problems: Problems | None = None,
) -> Deck:
    """A bundled deck, deck folder, manifest, bare table or folder of pictures; or else `rows`.

    Given `problems`, faults are added to it and the deck holds the cards that could be read.
    Otherwise errors raise and warnings are dropped.
    """
    found = problems or Problems()
    if translations and not language:
        language = language_in_name(translations)
    languages = parse_languages(language) if language else ()
    reading = Reading(found, encoding=encoding)
    choices = Choices(columns, markup, sheet, template, rows)
    original = load_original(name, reading, choices)
    deck = original.deck
    # A Spanish deck that extends an English one wants the inherited cards in Spanish too.
    if languages or any(origin.language != deck.language for origin in original.origins):
        from pnp.deck.translating import translate

        with found.gathering():
            asked = languages or deck.languages
            deck = translate(original, asked, translations, reading, only_translated)
    if problems is None:
        found.raise_errors()
    return deck
