"""A deck's booklets.toml: the covers, pictures and conditions that dress its texts.

They are kept apart from the words, so that no translation can lose them.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from pnp.base.errors import Place, Problems, did_you_mean
from pnp.base.files import place_of
from pnp.deck.documents import convert, read_toml
from pnp.deck.model import Deck
from pnp.render.layer import Conditions

LAYOUT_FILE = "booklets.toml"
FORMAT = 1


class Dress(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How one text is set."""

    when: Conditions = field(default_factory=list)
    picture: str = ""
    cards: Literal["all", "sets"] | tuple[str, ...] = ()
    counted: bool = False
    wide: bool = False
    boxed: bool = False
    new_page: bool = False
    cut_out: str = ""


class _LayoutFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT
    covers: dict[str, str] = {}
    texts: dict[str, Dress] = {}


@dataclass(frozen=True, slots=True)
class Layout:
    covers: dict[str, tuple[str, Place]]
    """By chapter, a template and where it was named."""
    texts: dict[str, tuple[Dress, Place]]


def _check(file: _LayoutFile, deck: Deck, place: Place, problems: Problems) -> None:
    chapters = dict.fromkeys(key.rpartition(".")[0] for key in deck.texts)
    pieces = [each.name for each in deck.sets] + [each.name for each in deck.boards]
    pieces += [card.id for card in deck.cards()]
    for chapter in file.covers:
        if chapter not in chapters:
            message = f'the texts have no chapter "{chapter}". {did_you_mean(chapter, chapters)}'
            problems.error(message, place.at("covers"), kind="unknown-chapter")
    for key, dress in file.texts.items():
        if key not in deck.texts:
            message = f'there is no text "{key}". {did_you_mean(key, deck.texts)}'
            problems.error(message, place.at("texts"), kind="unknown-text")
        for name in () if isinstance(dress.cards, str) else dress.cards:
            if name not in pieces:
                message = f'there is no card, set or board "{name}". {did_you_mean(name, pieces)}'
                problems.error(message, place.at(key), kind="unknown-card")


def read_layout(deck: Deck, problems: Problems) -> Layout:
    """The deck's own file, laid over those of the decks that it extends."""
    layout = Layout({}, {})
    for folder in reversed(deck.folders):
        if not (path := folder / LAYOUT_FILE).is_file():
            continue
        place, faults = place_of(path), Problems()
        with faults.gathering():
            data = read_toml(path, "layout of booklets")
            if isinstance(version := data.get("format"), int) and version > FORMAT:
                message = f"this file has format {version}. Update pnp to use it."
                faults.error(message, place, kind="newer-format")
            elif file := convert(data, _LayoutFile, place, faults):
                # An edition may drop cards that the file it inherits names.
                if folder == deck.folders[0]:
                    _check(file, deck, place, faults)
                layout.covers.update({k: (v, place.at("covers")) for k, v in file.covers.items()})
                layout.texts.update({k: (v, place.at(k)) for k, v in file.texts.items()})
        problems.add(*faults.errors)
    return layout
