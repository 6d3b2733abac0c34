"""A deck as the rest of pnp sees it: read once, checked, and frozen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pnp.base.errors import Place
from pnp.base.lengths import Size
from pnp.base.shapes import Shape
from pnp.deck.names import photo_name
from pnp.deck.roles import NO_ROLES, Roles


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
    from_folder: bool = False
    """Whether it is a picture in a folder, where a new file would shift the others' positions."""
    roles: Roles = NO_ROLES

    def shown(self, role: str) -> str:
        """Its title, text or image, whichever column holds that."""
        return self.roles.shown(self.fields, role)

    @property
    def name(self) -> str:
        """Its title, or else the name of its photo. Many cards have neither."""
        if title := self.shown("title"):
            return title
        image = self.shown("image")
        is_photo = self.from_folder or not image.lower().endswith(".svg")
        return photo_name(image) if image and is_photo else ""


@dataclass(frozen=True, slots=True)
class CardSet:
    name: str
    cards: tuple[Card, ...]
    size: Size
    """As the card is read: a landscape card is wider than it is high."""
    template: str
    """May hold a field, as in "{kind}", which each card fills in."""
    back: str
    """The template of the backs."""
    place: Place
    defaults: Mapping[str, str] = field(default_factory=dict)
    """Values for fields that a card leaves blank or its table lacks."""
    translate: tuple[str, ...] = ("title", "text")
    per_player: bool = False
    """Whether every player gets a copy of the whole set."""
    shape: Shape = "rect"
    """The outline to cut, inside `size`."""
    markup: bool = False
    """Whether marks such as ** and <br> in its cells are read, and not printed."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """What its table's columns are for: {"title": "Name", "stats": "Cost+Attack"}."""
    names: bool = False
    """Whether a photo's name is printed on its card."""
    source: Path | None = None
    """The table or folder of pictures that the deck's own manifest gives it, if any."""
    sheet: str | None = None
    mode: Literal["add", "replace"] = "replace"
    """How the cards of `source` join those that it inherits."""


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
    second_texts: Mapping[str, Wording] = field(default_factory=dict)
    """The texts, and the title, in the second of two languages."""
    each_side: bool = False
    """Whether the second language goes on the back of a card, in place of its design."""
    face_sets: tuple[str, ...] = ()
    """The sets that line-ups are dealt from, in order."""
    icons: Mapping[str, str] = field(default_factory=dict)
    """By short form, an icon's name or file, which is looked for in `folders`."""
    dedication: str = ""
    box_picture: Path | None = None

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
        if wording:
            return wording.text
        return set_name[:1].upper() + set_name[1:] if set_name in self.face_sets else set_name

    def name_of(self, card: Card) -> str:
        """What pages, logs and exports call a card. It is never empty."""
        # A card with no number of its own is told from the others by the code printed on it.
        mark = card.code[:4] if card.from_folder else card.position
        name = card.shown("title") or card.shown("text") or card.name
        return name or f"{self.set_title(card.set)} · {mark}"

    def label_of(self, card: Card) -> str:
        """The line printed under a picture. Adding a photo to a folder changes no other's."""
        named = any(each.names for each in self.sets if each.name == card.set)
        if name := card.name if named else card.shown("title"):
            return name
        title = self.set_title(card.set)
        return title if card.from_folder else f"{title} · {card.position}"
