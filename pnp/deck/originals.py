"""A deck as its author wrote it, with all it inherits, before any translation."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems, did_you_mean
from pnp.base.files import place_of
from pnp.base.pictures import is_picture
from pnp.deck.cards import TOO_MANY
from pnp.deck.decoding import Reading
from pnp.deck.editions import inherited_editions, read_editions
from pnp.deck.inheriting import Changes
from pnp.deck.languages import language_by_script, normalise_language
from pnp.deck.manifests import (
    DEFAULT_FACE_SETS,
    Choices,
    Manifest,
    Records,
    SetEntry,
    exists,
    find_deck,
    is_manifest,
    missing,
    path_from,
    read_manifest,
    read_texts,
)
from pnp.deck.model import Board, Booklet, Card, CardSet, Deck, Wording
from pnp.deck.sets import read_sets
from pnp.deck.table_files import SUFFIXES


@dataclass(frozen=True, slots=True)
class Origin:
    """One of the decks in a line of `extends`."""

    id: str
    language: str
    source: Path


@dataclass(frozen=True, slots=True)
class Original:
    deck: Deck
    origins: tuple[Origin, ...]
    """The deck itself, then each that it extends."""
    card_origins: Mapping[str, Origin]
    """By card id, the deck that defines it."""
    text_origins: Mapping[str, Origin]
    notes: Mapping[str, str]
    """Notes to translators, by text key or `general`."""
    rewordings: Mapping[str, "Rewording"] = field(default_factory=dict)
    """By `card.field`, the inherited fields that a deck further down the line has changed."""


@dataclass(frozen=True, slots=True)
class Rewording:
    origin: Origin
    old_words: str


def read_original(source: Path, reading: Reading, choices: Choices) -> Original:
    """Raises when there is no deck to give; other faults go to `reading.problems`."""
    original = _read(source, reading, (), choices)
    if choices.markup:
        sets = tuple(replace(each, markup=True) for each in original.deck.sets)
        original = replace(original, deck=replace(original.deck, sets=sets))
    _check_cards(original.deck, reading.problems)
    return original


def _read(
    source: Path, reading: Reading, extended_by: tuple[Path, ...], choices: Choices
) -> Original:
    if not is_manifest(source):
        return _read_bare(source, reading, choices)
    manifest = choices.applied(read_manifest(source, reading.problems))
    parent = _read_parent(manifest, source, reading, extended_by)
    language = parent.deck.language if parent else "en"
    with reading.problems.gathering(place_of(source)):
        language = normalise_language(manifest.language or language)
    origin = Origin(manifest.id or _deck_name(source.parent.name), language, source)
    original, changes = _assemble(manifest, origin, parent, replace(reading, language=language))
    if changes.summary and not extended_by:
        reading.problems.note(changes.summary)
    return original


def _deck_name(file_name: str) -> str:
    """The same on a Mac, which splits accents off, and sound even if the name is not Unicode."""
    return unicodedata.normalize("NFC", file_name.encode(errors="replace").decode())


def _read_parent(
    manifest: Manifest, source: Path, reading: Reading, extended_by: tuple[Path, ...]
) -> Original | None:
    if manifest.extends is None:
        return None
    place = place_of(source).at("extends")
    try:
        parent = find_deck(manifest.extends, source.parent)
    except PnpError as error:
        raise PnpError.of(error.problems, place) from None
    line = (*extended_by, source)
    if parent in line:
        raise PnpError(
            "these decks extend each other in a circle. Remove one extends.",
            place,
            kind="circular-extends",
        )
    if len(line) > limits.EXTENDS_DEPTH:
        raise PnpError(
            f"the limit for extends is {limits.EXTENDS_DEPTH} decks deep. Merge some.",
            place,
            kind="over-limit",
        )
    return _read(parent, reading, line, Choices())


def _read_bare(source: Path, reading: Reading, choices: Choices) -> Original:
    place = place_of(source)
    if source.is_file() and is_picture(source):
        raise PnpError(
            "this is one picture. Name the folder that holds the pictures.",
            place,
            kind="not-a-deck",
        )
    name = _deck_name(source.name if source.is_dir() else source.stem)
    entry = SetEntry("cards", cards="." if source.is_dir() else source.name)
    manifest = choices.applied(Manifest(title=name, sets=(entry,)))
    original, _ = _assemble(manifest, Origin(name, "en", source), None, reading, choices.records)
    cards = original.deck.cards_of("cards")
    if source.is_dir() and not (cards or reading.problems.errors):
        tables = sorted(path for path in source.iterdir() if path.suffix.lower() in SUFFIXES)
        hint = f'Did you mean "{place_of(tables[0])}"?' if tables else "Start one with pnp new."
        raise PnpError(
            f"this folder has no deck.toml and no pictures. {hint}", place, kind="no-cards"
        )
    words = (card.shown(name) for card in cards[:50] for name in ("title", "text"))
    origin = Origin(name, language_by_script("".join(words)[:1000]), source)
    deck = replace(original.deck, languages=(origin.language,))
    return Original(deck, (origin,), dict.fromkeys(original.card_origins, origin), {}, {})


def _assemble(
    manifest: Manifest,
    origin: Origin,
    parent: Original | None,
    reading: Reading,
    records: Records | None = None,
) -> tuple[Original, Changes]:
    source, problems = origin.source, reading.problems
    place = place_of(source)
    folder = source if source.is_dir() else source.parent
    parent = parent or Original(Deck("", "", (), None, (), source, ()), (), {}, {}, {})
    base = parent.deck
    sets, changes = read_sets(manifest, base, origin.id, source, reading, records)
    texts, notes = _read_texts(manifest, origin, problems)
    texts |= {
        f"sets.{each.name}": Wording(each.title, origin.language, place.at(f'set "{each.name}"'))
        for each in manifest.sets
        if each.title
    }
    boards = [
        Board(each.name, each.template, place.at(f'board "{each.name}"'), each.per_player)
        for each in manifest.boards
    ]
    booklets = [
        Booklet(each.name, each.chapters, place.at(f'booklet "{each.name}"'))
        for each in manifest.booklets
    ]
    all_texts = {**base.texts, **texts}
    _check_chapters(booklets, all_texts, problems)
    face_sets = _face_sets(manifest, base, sets, place, problems)
    deck = Deck(
        id=origin.id,
        title=manifest.title or origin.id,
        languages=(origin.language,),
        game=manifest.game or base.game,
        sets=sets,
        source=source,
        folders=(folder, *base.folders),
        players=manifest.players or base.players,
        boards=tuple({each.name: each for each in (*base.boards, *boards)}.values()),
        booklets=tuple({each.name: each for each in (*base.booklets, *booklets)}.values()),
        editions={
            **inherited_editions(base, sets, face_sets),
            **read_editions(manifest, sets, place, problems),
        },
        texts=all_texts,
        face_sets=face_sets,
        icons={**base.icons, **manifest.icons},
        dedication=base.dedication if manifest.dedication is None else manifest.dedication,
        box_picture=_box_picture(manifest, base, source, problems),
    )
    own = {card.id: origin for card in changes.own}
    rewordings = {
        key: each for key, each in parent.rewordings.items() if key.rpartition(".")[0] not in own
    }
    rewordings |= {key: Rewording(origin, old) for key, old in changes.old_words.items()}
    return Original(
        deck,
        (origin, *parent.origins),
        {**parent.card_origins, **own},
        {**parent.text_origins, **dict.fromkeys(texts, origin)},
        {**parent.notes, **notes},
        rewordings,
    ), changes


def _box_picture(manifest: Manifest, base: Deck, source: Path, problems: Problems) -> Path | None:
    if not manifest.box_picture:
        return base.box_picture if manifest.box_picture is None else None
    path = path_from(source.parent, manifest.box_picture)
    if is_picture(path):
        return path
    message = missing(path, "picture")
    if exists(path):
        message = f'"{manifest.box_picture}" is not a picture. Name a JPEG or PNG file.'
    problems.error(message, place_of(source).at("box_picture"), kind="missing-picture")
    return None


def _face_sets(
    manifest: Manifest, base: Deck, sets: Iterable[CardSet], file: Place, problems: Problems
) -> tuple[str, ...]:
    if manifest.face_sets is None:
        usual = DEFAULT_FACE_SETS if manifest.game or base.game else ()
        present = {each.name for each in sets}
        return tuple(name for name in base.face_sets or usual if name in present)
    place, names = file.at("face_sets"), [each.name for each in sets]
    if not manifest.face_sets:
        problems.error(
            'this is empty. Name one set or more: face_sets = ["family"].',
            place,
            kind="bad-manifest",
        )
    for name in manifest.face_sets:
        if name not in names:
            problems.error(
                f'there is no set "{name}". {did_you_mean(name, names)}', place, kind="unknown-set"
            )
    return tuple(name for name in dict.fromkeys(manifest.face_sets) if name in names)


def _read_texts(
    manifest: Manifest, origin: Origin, problems: Problems
) -> tuple[dict[str, Wording], Mapping[str, str]]:
    if manifest.texts:
        path = path_from(origin.source.parent, manifest.texts)
        with problems.gathering():
            if not exists(path):
                raise PnpError(
                    missing(path, "file"), place_of(origin.source).at("texts"), kind="missing-file"
                )
            texts, place = read_texts(path, problems), place_of(path)
            return {
                key: Wording(text, origin.language, place.at(key))
                for key, text in texts.by_key.items()
            }, texts.notes
    return {}, {}


def _check_chapters(booklets: Iterable[Booklet], keys: Iterable[str], problems: Problems) -> None:
    chapters = dict.fromkeys(key[:at] for key in keys for at, each in enumerate(key) if each == ".")
    for booklet in booklets:
        for chapter in booklet.chapters:
            if chapter not in chapters:
                problems.error(
                    f'the texts have no chapter "{chapter}". {did_you_mean(chapter, chapters)}',
                    booklet.place,
                    kind="unknown-chapter",
                )


def _check_cards(deck: Deck, problems: Problems) -> None:
    by_id: dict[str, Card] = {}
    by_code: dict[str, Card] = {}
    for card in deck.cards():
        if (first := by_id.setdefault(card.id, card)) is not card:
            problems.error(
                f'the id "{card.id}" is a duplicate: {first.place} has it too. '
                "Give each card an id of its own.",
                card.place,
                kind="repeated-id",
            )
        elif (first := by_code.setdefault(card.code, card)) is not card:
            problems.error(
                f'"{card.id}" gets the same code as "{first.id}" ({first.place}). Change one id.',
                card.place,
                kind="repeated-id",
            )
    place = place_of(deck.source)
    if (copies := sum(card.count for card in deck.cards())) > limits.CARDS_IN_BUILD:
        raise PnpError(f"the deck has {copies:,} cards, and {TOO_MANY}", place, kind="over-limit")
    if not (by_id or deck.boards or deck.booklets or problems.errors):
        fix = "Add a row for each, with a count above 0" if deck.sets else "Add a [[sets]] section"
        problems.error(f"there are no cards. {fix}.", place, kind="no-cards")
