"""One file for a translator: a deck's words, and those of the pages that its game is played on."""

from dataclasses import dataclass
from pathlib import Path

from pnp.base.errors import PnpError, Problems
from pnp.deck.catalogs import Entry
from pnp.deck.exchange import Exchange, Merge, Progress, one_import_at_a_time
from pnp.games import GAMES
from pnp.library.options import DeckOptions
from pnp.library.reading import Source, read_deck
from pnp.publish.checks import too_long
from pnp.table.page_words import install_pages, is_plural_form, page_entries, sound_entries


@dataclass(frozen=True, slots=True)
class Exported:
    texts: int
    pages: int
    earlier: Path | None


@dataclass(frozen=True, slots=True)
class Imported:
    deck: Merge
    pages: int
    catalog: Path


@dataclass(frozen=True, slots=True)
class Status:
    language: str
    deck: Progress
    too_long: dict[str, str] | None
    """Why, by id. None when it cannot be measured, as when the fonts are not installed."""
    pages_done: int
    pages_missing: int


def _pages(exchange: Exchange, language: str, problems: Problems) -> list[Entry]:
    game = exchange.deck.game
    others = [f"{each.package.replace('.', '/')}/" for kind, each in GAMES.items() if kind != game]
    return page_entries(language, others, problems) if game else []


def export_words(exchange: Exchange, language: str, out: Path, problems: Problems) -> Exported:
    pages = _pages(exchange, language, problems)
    texts, earlier = exchange.export(language, out, pages)
    return Exported(texts, sum(not is_plural_form(each) for each in pages), earlier)


def import_words(exchange: Exchange, language: str, file: Path, problems: Problems) -> Imported:
    merge = exchange.merge(file, language)
    with one_import_at_a_time():
        catalog, pages = install_pages(exchange.pages_in(file, language), language, problems)
    return Imported(merge, pages, catalog)


def measure(source: Source, options: DeckOptions, problems: Problems) -> dict[str, str] | None:
    try:
        found = Problems()
        deck = read_deck(source, options, found)
        found.raise_errors()
        return too_long(deck)
    except PnpError as error:
        problems.warn(
            f"The {options.get('lang')} texts were not measured. {error.messages[0]}",
            kind="not-measured",
        )
        return None


def status_of(exchange: Exchange, language: str, file: Path | None, problems: Problems) -> Status:
    progress = exchange.progress(language, file)
    options = DeckOptions(lang=language, translations=file, encoding=exchange.encoding)
    long = measure(exchange.deck.source, options, problems)
    translated = {*progress.done, *progress.out_of_date}
    returned = exchange.pages_in(file, language) if file else []
    given = {text.id for text in sound_entries(returned, language, problems)} if returned else ()
    pages = [each for each in _pages(exchange, language, problems) if not is_plural_form(each)]
    done = sum(bool(each.translation) or each.id in given for each in pages)
    if long is not None:
        long = {key: why for key, why in long.items() if key in translated}
    return Status(language, progress, long, done, len(pages) - done)
