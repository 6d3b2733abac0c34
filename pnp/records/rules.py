"""What a game gives the records in order to be kept, undone, logged and exported.

A game's module in `pnp.records` has one object, `RULES`, that follows `Rules`. A viewer is a
player's name, or None for the whole table: the terminal, the board, an export.
"""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from pnp.base.phrases import Phrase

if TYPE_CHECKING:
    from pnp.records.game import Game

Setup = TypeVar("Setup")
Event = TypeVar("Event")
State = TypeVar("State")


class Kind(NamedTuple):
    title: str
    command: str
    module: str


KINDS = {
    "faces": Kind("Faces", "score", "pnp.records.faces.rules"),
    "face-crime": Kind("Face Crime", "case", "pnp.records.crime"),
}


class Standing(Struct, frozen=True):
    name: str
    rank: int
    """From 1; equals share a rank."""
    score: int | None = None


class Summary(Struct, frozen=True):
    """The public outline of a game, kept beside its log so that lists need no replay."""

    phase: str
    """The game's own word for it, and "over" at the end."""
    turn: int
    """What `--expect-turn` is compared with. Ballots lapse when this or the phase changes."""
    standings: tuple[Standing, ...]
    """In seat order."""
    winners: tuple[str, ...]
    first: str
    """Who began."""

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(standing.name for standing in self.standings)


class Step(Struct, Generic[Event, State], frozen=True):
    before: State
    event: Event
    after: State


class Telling(Struct, frozen=True):
    """All that one viewer may know of one entry."""

    lines: tuple[Phrase, ...]
    """The first says what the entry was; any others say what came of it."""
    facts: dict[str, Any]
    """The same for programs, as JSON values. CSV gives each key, nested ones too, a column."""


class Appearance(Struct, frozen=True):
    """One public thing that happened to a card."""

    code: str
    role: str
    """A word of the game's choosing, such as "chosen". It is stored, so it must not change."""
    partner: str = ""
    """The code of the card that it happened with, if any."""


class Rules(Protocol[Setup, Event, State]):
    @property
    def kind(self) -> str:
        """Its key in `KINDS`."""

    def read_setup(self, stored: str) -> Setup:
        """Undo `msgspec.json.encode(setup)`."""

    def read_event(self, stored: str) -> Event:
        """Undo `msgspec.json.encode(event)`."""

    def start(self, setup: Setup) -> State:
        """The state before any entry, or raise a `Refusal`."""

    def apply(self, state: State, event: Event) -> State:
        """The state after an entry, or raise a `Refusal`."""

    def summary(self, state: State) -> Summary: ...

    def tell(
        self, game: "Game[Setup, Event, State]", step: Step[Event, State], viewer: str | None
    ) -> Telling:
        """The only way that an entry, standing or undone, leaves the records."""

    def appearances(self, game: "Game[Setup, Event, State]") -> Iterable[Appearance]:
        """What anyone who scans a card may learn from this game as it now stands."""

    def recount(self, role: str, times: int, partner: str | None) -> Phrase:
        """A line of a card's record: a role's total, or its count with the card so labelled."""


def rules_of(kind: str) -> Rules[Any, Any, Any]:
    rules: Rules[Any, Any, Any] = import_module(KINDS[kind].module).RULES
    return rules
