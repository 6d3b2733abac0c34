"""The Start screen: the games, the looks and the user's decks, and making a new deck."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

import tomlkit

from pnp.base.errors import Place, PnpError, Problems
from pnp.base.files import staged
from pnp.base.pictures import PICTURE_SUFFIXES
from pnp.deck.cards import COLUMNS, NOT_ID, slug
from pnp.deck.decoding import Reading
from pnp.deck.headings import is_usual_heading
from pnp.deck.languages import normalise_language
from pnp.deck.manifests import MANIFEST, bundled_decks, exists, is_manifest, read_manifest
from pnp.deck.model import Deck
from pnp.deck.shelf import known_as, remember, remembered
from pnp.deck.starters import Wishes
from pnp.deck.table_files import SUFFIXES
from pnp.deck.tables import csv_bytes, read_table
from pnp.deck.workbooks import is_workbook, read_sheets
from pnp.games.starters import start_deck
from pnp.studio.desk import Snapshot
from pnp.studio.editing import editing_rows
from pnp.studio.looks import PLAIN, look_names
from pnp.studio.pasting import trial_table
from pnp.studio.rows import listing_of
from pnp.studio.session import Studio
from pnp.studio.sets import copy_table
from pnp.studio.uploads import plain_name
from pnp.studio.verbs import Answer, BadRequest, verb

_RECENT = 8
_ABOUT = ("cover.tagline", "cover.players", "cover.time")


def shelve(deck: Deck) -> None:
    """Make it the most recent, and keep how it was read when its codes were printed."""
    was = known_as(str(deck.source))
    remember(deck, was.encoding, was.sheet, was.markup, dict(was.columns))


def first_screen(studio: Studio, source: Path) -> str:
    """A deck that cannot be read opens all the same, and its page says why."""
    address = studio.open(source)
    desk = studio.desk_at(address)
    with suppress(PnpError):
        shelve(desk.now().deck)
    return f"{address}/{'print' if desk.bundled else 'cards'}"


def cover_cards(snapshot: Snapshot) -> list[Answer]:
    """Three cards to stand for a deck, from its sets in turn."""
    turns = zip_longest(*(each.cards[:3] for each in snapshot.deck.sets))
    cards = [card for turn in turns for card in turn if card][:3]
    return [{"id": card.id, "v": snapshot.proofs().version(card)} for card in cards]


def _title_of(source: Path) -> str:
    """Without reading its cards, of which there may be thousands."""
    with suppress(PnpError):
        if is_manifest(source) and (title := read_manifest(source, Problems()).title):
            return title
    return source.parent.name if source.name == MANIFEST else source.stem


@verb
def shelf(studio: Studio, language: str) -> Answer:
    games = []
    for name, source in sorted(bundled_decks().items(), key=lambda each: len(each[0])):
        snapshot = studio.desk_at(address := studio.open(source)).now()
        cards = cover_cards(snapshot)
        deck = snapshot.proofs(normalise_language(language)).deck
        about = [deck.texts[key].text for key in _ABOUT if key in deck.texts]
        games.append(
            {"name": name, "title": deck.title, "about": about, "deck": address, "cards": cards}
        )
    known = [Path(each.source) for each in remembered()]
    here = [studio.home / MANIFEST, *sorted(studio.home.glob(f"*/{MANIFEST}"))]
    sources = [each for each in dict.fromkeys((*known, *here)) if exists(each)]
    recent = [
        {
            "deck": studio.open(source),
            "title": _title_of(source),
            "place": Path(*(source.parent if source.name == MANIFEST else source).parts[-2:]),
        }
        for source in sources[:_RECENT]
    ]
    return {
        "folder": studio.home,
        "games": games,
        "looks": look_names(),
        "recent": recent,
        "tables": SUFFIXES,
        "pictures": PICTURE_SUFFIXES,
    }


def _new_folder(studio: Studio, title: str) -> Path:
    name = plain_name(slug(title), "deck")
    names = (f"{name}-{number}" if number > 1 else name for number in range(1, 10_000))
    return next(studio.home / each for each in names if not exists(studio.home / each))


def _opened(studio: Studio, folder: Path) -> Answer:
    first_screen(studio, source := folder.resolve() / MANIFEST)
    return {"deck": studio.open(source)}


def _write_deck(
    folder: Path,
    title: str,
    table: str,
    data: bytes,
    language: str = "en",
    sheets: Sequence[str] = (),
) -> None:
    # Two decks with one id would share card codes.
    deck_id = f"my-{folder.name}" if folder.name in bundled_decks() else folder.name
    heading = {"format": 1, "id": deck_id, "title": title.strip() or deck_id, "language": language}
    sets = [{"name": name, "cards": table, "sheet": name} for name in sheets]
    manifest = heading | {"sets": sets or [{"name": "cards", "cards": table}]}
    with staged(folder) as staging:
        staging.write(folder / table, data)
        staging.write(folder / MANIFEST, tomlkit.dumps(manifest).encode())


def _sheets_of_cards(path: Path) -> list[str]:
    found = []
    for name in read_sheets(data, Place("")) if is_workbook(data := path.read_bytes()) else ():
        with suppress(PnpError):
            table = read_table(path, COLUMNS, Reading(Problems()), name, guessing=True)
            if any(map(is_usual_heading, table.headings)) and next(table.rows, None):
                found.append(name)
    return found if len(found) > 1 else []


@verb
def begin(
    studio: Studio, title: str, game: str = "", look: str = PLAIN, photos: bool = False
) -> Answer:
    folder = _new_folder(studio, title)
    if game and game not in bundled_decks():
        raise BadRequest(f"there is no game {game}")
    if photos:
        table = csv_bytes([("id", "title", "text", "image", "count")])
        _write_deck(folder, title, "cards.csv", table)
    else:
        wishes = Wishes(title=title, look=None if look == PLAIN else look)
        start_deck(folder, game or None, Reading(Problems()), wishes)
    return _opened(studio, folder)


@verb
def begin_with_table(studio: Studio, title: str, file: str, data: bytes) -> Answer:
    """The table is copied, so one that the studio could only follow is made a CSV file too."""
    with trial_table(file, data) as trial:
        table, sheets = trial.deck.source.name, _sheets_of_cards(trial.deck.source)
    folder = _new_folder(studio, title)
    _write_deck(folder, title, table, data, trial.deck.language, sheets)
    answer = _opened(studio, folder)
    desk = studio.desk_at(answer["deck"])
    for name in sheets or ["cards"]:
        if not listing_of(desk.now(), name).editable:
            copy_table(desk, name)
        # With an id, a card keeps its printed code when it is reworded.
        with editing_rows(desk, name) as editor:
            named = editor.listing.column_for("id")
            if NOT_ID not in editor.listing.written:
                for line in editor.listing.lines:
                    if line.card and not line.cells.get(named):
                        editor.put(line, {named: line.card.id})
    desk.history.done.clear()
    return answer | {"set": sheets[0] if sheets else "cards"}
