"""The options that say what is printed and how, read into frozen values."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pnp.base import limits
from pnp.base.errors import Place, PnpError, Problems
from pnp.base.lengths import CARD_SIZES, PAPER_SIZES, Size, parse_length, parse_size
from pnp.games.faces import TRACK

if TYPE_CHECKING:
    from pnp.deck.model import CardSet, Deck
    from pnp.publish.selection import Selection
    from pnp.render.sketch import Look
    from pnp.sheets.setup import Offset

Paper = Annotated[
    str | None,
    typer.Option(
        metavar="SIZE", help="a4, letter, legal, a3 or 200x250mm. Default: your region's."
    ),
]
Only = Annotated[
    list[str] | None,
    typer.Option(metavar="SET|ID,...", help="Only these sets, cards or boards, or the rules."),
]
Players = Annotated[int | None, typer.Option(metavar="N", help="For this many players.")]
EditionName = Annotated[
    str | None, typer.Option("--edition", metavar="NAME", help="A smaller box, such as starter.")
]
InkMode = Annotated[
    Literal["full", "low", "grey", "gray"],
    typer.Option(metavar="full|low|grey", help="low saves ink; grey uses no colour."),
]
QrBase = Annotated[
    str | None, typer.Option(metavar="URL", help="Point the QR codes at a site of your own.")
]
TemplateName = Annotated[
    str | None,
    typer.Option("--template", metavar="NAME", help="Another layout; finished for whole images."),
]
CardSize = Annotated[
    str | None, typer.Option("--size", metavar="SIZE", help="Another card size: mini, 70x100mm.")
]
NoQr = Annotated[bool, typer.Option("--no-qr", help="Leave the QR codes off.")]


@contextmanager
def reading(option: str) -> Iterator[None]:
    """Name the option in any complaint about its value."""
    try:
        yield
    except PnpError as error:
        raise PnpError.of(error.problems, Place(option)) from None


def read_length(option: str, text: str, least: float, most: float) -> float:
    with reading(option):
        length = parse_length(text)
        if not least <= length <= most:
            raise PnpError(f"{length:g} mm is out of range. Give {least:g} to {most:g} mm.")
    return length


def read_paper(text: str | None) -> Size:
    from pnp.sheets.paper import usual_paper

    with reading("--paper"):
        return parse_size(text or usual_paper(), PAPER_SIZES)


def paper_name(paper: Size) -> str:
    return next((name.title() for name, size in PAPER_SIZES.items() if size == paper), str(paper))


def moved(offset: "Offset") -> str:
    """Such as "moved 1.5 mm left, 0.2 degrees clockwise"."""
    ways = (
        (offset.x, "mm right", "mm left"),
        (offset.y, "mm down", "mm up"),
        (offset.degrees, "degrees clockwise", "degrees anticlockwise"),
    )
    moves = [f"{abs(by):g} {ahead if by > 0 else back}" for by, ahead, back in ways if by]
    return f"moved {', '.join(moves)}" if moves else "left where they are"


@dataclass(frozen=True, slots=True)
class Wanted:
    """Which deck, in which language, and which part of it."""

    deck: str
    language: str | None = None
    translations: Path | None = None
    edition: str | None = None
    players: int | None = None
    only: list[str] | None = None
    encoding: str | None = None
    template: str | None = None
    size: str | None = None

    def _restyled(self, card_set: "CardSet") -> "CardSet":
        with reading("--size"):
            size = parse_size(self.size, CARD_SIZES) if self.size else card_set.size
        named = (self.size or "").strip().lower() in CARD_SIZES
        if named and card_set.size.width > card_set.size.height:
            size = size.turned()
        place = Place("--template") if self.template else card_set.place
        return replace(
            card_set, size=size, template=self.template or card_set.template, place=place
        )

    def load(self, problems: Problems) -> "Deck":
        from pnp.deck.load import load_deck

        deck = load_deck(
            self.deck,
            language=self.language,
            translations=self.translations,
            encoding=self.encoding,
            problems=problems,
        )
        return replace(deck, sets=tuple(map(self._restyled, deck.sets)))

    def select(self, problems: Problems) -> "Selection":
        from pnp.deck.game_checks import check_game
        from pnp.publish.selection import select

        deck = self.load(problems)
        # A deck that is not yet fit for its game can still be printed and tried.
        unfit = Problems()
        check_game(deck, unfit)
        problems.add(*(replace(each, severity="warning") for each in unfit.errors))
        only = [name.strip() for names in self.only or () for name in names.split(",")]
        with problems.gathering():
            return select(deck, self.edition, self.players, [n for n in only if n], problems)
        raise PnpError.of(problems.errors)


def read_site(option: str, text: str) -> str:
    from urllib.parse import urlsplit

    try:
        address = urlsplit(text)
        usable = address.scheme in ("http", "https") and address.hostname
    except ValueError:
        usable = False
    if not usable or any(mark in text for mark in "?# "):
        raise PnpError(
            f'{option}: "{text}" is not the address of a site. Write it like '
            "https://example.org/cards."
        )
    return text


def read_look(
    ink: Literal["full", "low", "grey", "gray"],
    qr_base: str | None,
    no_qr: bool,
    track: int = TRACK,
    dpi: int = 300,
) -> "Look":
    from pnp.deck.codes import QR_BASE
    from pnp.render.sketch import Look

    if qr_base and no_qr:
        raise typer.BadParameter("--qr-base and --no-qr contradict each other. Leave one out.")
    if not 1 <= track <= limits.TRACK_SPACES:
        raise PnpError(f"--track {track}: a track has 1 to {limits.TRACK_SPACES} spaces.")
    base = None if no_qr else read_site("--qr-base", qr_base) if qr_base else QR_BASE
    return Look("grey" if ink == "gray" else ink, base, track, dpi)
