"""From a deck's name to the deck, in the language asked for."""

from pathlib import Path

from pnp.base.errors import Advice, Option, PnpError, Problems
from pnp.deck.decoding import Reading
from pnp.deck.languages import normalise_language, parse_languages
from pnp.deck.manifests import MANIFEST, bundled_decks, find_deck
from pnp.deck.model import Deck
from pnp.deck.originals import Original, read_original


def load_original(name: str, reading: Reading) -> Original:
    """The deck as written. If there is none to give, raises with every problem found so far."""
    try:
        source = find_deck(name, Path())
        local = Path(name, MANIFEST)
        if name in bundled_decks() and local.is_file() and local.resolve() != source:
            reading.problems.warn(
                f'"{name}" is the bundled deck. For your folder, write ./{name}',
                kind="bundled-name",
            )
        return read_original(source, reading)
    except PnpError as error:
        raise PnpError.of((*reading.problems.errors, *error.problems)) from None


def load_deck(
    name: str,
    *,
    language: str | None = None,
    translations: Path | None = None,
    encoding: str | None = None,
    problems: Problems | None = None,
) -> Deck:
    """A bundled deck, deck folder, manifest, bare table or folder of pictures.

    Given `problems`, faults are added to it and the deck holds the cards that could be read.
    Otherwise errors raise and warnings are dropped.
    """
    found = problems or Problems()
    if translations and not language:
        language = _language_in_name(translations)
    languages = parse_languages(language) if language else ()
    reading = Reading(found, encoding=encoding)
    original = load_original(name, reading)
    deck = original.deck
    # A Spanish deck that extends an English one wants the inherited cards in Spanish too.
    if languages or any(origin.language != deck.language for origin in original.origins):
        from pnp.deck.translating import translate

        with found.gathering():
            deck = translate(original, languages or deck.languages, translations, reading)
    if problems is None:
        found.raise_errors()
    return deck


def _language_in_name(file: Path) -> str:
    """`es` for es.csv. Three letters are more often a word, like new.csv, than a language."""
    try:
        language = normalise_language(file.stem)
    except PnpError:
        language = ""
    if len(language.split("-")[0]) != 2:
        raise PnpError(
            Advice(f"Say which language {file.name} is in, like ", Option("lang", "es"), "."),
            kind="missing-language",
        )
    return language
