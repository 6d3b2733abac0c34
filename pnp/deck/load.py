"""From a deck's name to the deck, in the language asked for."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems
from pnp.deck.decoding import Reading
from pnp.deck.languages import language_in_name, parse_languages
from pnp.deck.manifests import MANIFEST, Choices, bundled_decks, find_deck
from pnp.deck.model import Deck
from pnp.deck.originals import Original, read_original

_LISTED = "cards.list"
"""What messages call rows that came from no file."""


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return "\n".join(map(_as_text, value))
    if isinstance(value, float):
        # A data frame makes floats of whole numbers, and NaN of a blank.
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _records(rows: Iterable[Mapping[str, object]]) -> list[dict[str, str]]:
    records = []
    for number, row in enumerate(islice(rows, limits.CARDS_IN_BUILD + 2), 1):
        if not isinstance(row, Mapping):
            message = 'this is not a card. Give a dict for each, like {"title": "Kite"}.'
            raise PnpError(message, Place(_LISTED).at_row(number), kind="bad-table")
        records.append({str(name): _as_text(value) for name, value in row.items()})
    return records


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
    rows: Iterable[Mapping[str, object]] | None = None,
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
    choices = Choices(columns, markup, sheet, template, None if rows is None else _records(rows))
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
