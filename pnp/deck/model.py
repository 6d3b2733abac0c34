"""A deck as the rest of pnp sees it: read once, checked, and frozen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pnp.base.errors import Place
from pnp.base.lengths import Size


@dataclass(frozen=True, slots=True)
class Wording:
    """A translatable text, the language it is really in, and where it was written."""

    text: str
    language: str
    place: Place


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    set: str
    code: str
    count: int
    fields: Mapping[str, str]
    """Every column but id and count, under its first name, translated where asked."""
    position: int
    """Its number in its set, from 1, whatever is left out of a build."""
    place: Place
    folder: Path
    """What its picture names are relative to."""
    wordings: Mapping[str, tuple[Wording, ...]] = field(default_factory=dict)
    """By field, one wording for each language asked for. Empty for a card in the deck's own."""


@dataclass(frozen=True, slots=True)
class CardSet:
    name: str
    cards: tuple[Card, ...]
    size: Size
    """As the card is read: a landscape card is wider than it is high."""
    template: str
    back: str
    """The template of the backs."""
    place: Place
    defaults: Mapping[str, str] = field(default_factory=dict)
    """Values for fields that a card leaves blank or its table lacks."""
    translate: tuple[str, ...] = ("title", "text")
    per_player: bool = False
    """Whether every player gets a copy of the whole set."""


@dataclass(frozen=True, slots=True)
class Board:
    """A one-sided page drawn from a template: a track, pawns, a reference sheet."""

    name: str
    template: str
    place: Place
    per_player: bool = False


@dataclass(frozen=True, slots=True)
class Booklet:
    """Running text. Each chapter is a group of the deck's texts, and starts a page."""

    name: str
    chapters: tuple[str, ...]
    place: Place


@dataclass(frozen=True, slots=True)
class Edition:
    """A smaller box: for some sets, how many of the first cards to print, or which."""

    sets: Mapping[str, int | tuple[str, ...]]
    players: int | None = None


@dataclass(frozen=True, slots=True)
class Deck:
    id: str
    title: str
    languages: tuple[str, ...]
    """The language asked for, or the deck's own; two for `en+es`."""
    game: str | None
    sets: tuple[CardSet, ...]
    source: Path
    """The manifest, bare table or folder of pictures that it was read from."""
    folders: tuple[Path, ...]
    """Its folder, then those of the decks it extends: where templates, icons and fonts are."""
    players: int | None = None
    """How many players a build is for when `--players` is not given."""
    boards: tuple[Board, ...] = ()
    booklets: tuple[Booklet, ...] = ()
    editions: Mapping[str, Edition] = field(default_factory=dict)
    texts: Mapping[str, Wording] = field(default_factory=dict)
    """Words that are on no one card, by dotted key (`rules.setup`), in the order written."""

    @property
    def language(self) -> str:
        return self.languages[0]

    def cards(self) -> Iterator[Card]:
        for card_set in self.sets:
            yield from card_set.cards

    def cards_of(self, set_name: str) -> tuple[Card, ...]:
        return next((each.cards for each in self.sets if each.name == set_name), ())

    def set_title(self, set_name: str) -> str:
        wording = self.texts.get(f"sets.{set_name}")
        return wording.text if wording else set_name
