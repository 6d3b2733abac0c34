"""`Game`: all that pnp must be told about a game. `Play`: one playing of it, as its log leaves it.

A viewer is a player's name, or None for the whole table: the terminal, the board, an export.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.base.terminal import show_table
from pnp.records.cards import KeptDeck
from pnp.records.verbs import Verb

if TYPE_CHECKING:
    from pnp.base.errors import Problems
    from pnp.deck.model import Deck

Setup = TypeVar("Setup")
Event = TypeVar("Event")
State = TypeVar("State")
Action = Literal["enter", "undo", "redo", "aside"]
SeatChange = Literal["leave", "free", "retake"]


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
    """How many turns have been played."""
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
    """The first says what the entry was, and any others what came of it. A secret has none."""
    facts: dict[str, Any] = {}
    """The same for programs, as JSON values. CSV gives each key, nested ones too, a column."""


class Appearance(Struct, frozen=True):
    """One public thing that happened to a card."""

    code: str
    role: str
    """A word of the game's choosing, such as "chosen". It is stored, so it must not change."""
    partner: str = ""
    """The code of the card that it happened with, if any."""


class Game(Protocol[Setup, Event, State]):
    """A game subclasses this. Whatever has a value or a body here is optional."""

    kind: str
    """What a manifest's `game` and the records call it."""
    title: str
    command: str
    rules_version: int = 1
    """Raise it whenever `apply` changes. It must still accept every log of an earlier one."""
    takes_any_deck: bool = True
    """Whether to try a deck whose manifest names no game."""
    setup_type: Any
    event_type: Any
    """What is stored: a `Struct`, and a union of tagged ones. Only ever add to them."""
    asides: tuple[type, ...] = ()
    """Events beside the play, such as secret votes. They have no version, and undo skips them."""
    quiet: tuple[type, ...] = ()
    """Entries that undo takes back, but that make no other entry stale."""
    verbs: Mapping[str, Verb]
    set_up: Callable[..., Setup]
    """From a `KeptDeck`, the names as typed, and any options, each of them a `Part`."""
    commands: tuple[Callable[..., Any], ...] = ()
    """Commands that ask before they enter. Each gives a function that reads the event, or None."""
    reports: tuple[Callable[..., None], ...] = ()
    """Commands that only print. Like the others, each takes the game in play and its parts."""
    prompt: Callable[..., Any] | None = None
    """Its own kind of `Prompt`, for more than its verbs."""
    pages: Path | None = None
    """A folder with its `game.html`, in place of the plain pages, and any style sheets."""
    page_names: Mapping[str, object] = {}
    """What its templates may use besides the view."""
    marks: Mapping[str, int] = {}
    """Codes that are printed on its boards. Each opens its `mark.html`."""

    def check_table(self, players: int) -> None:
        """Raise a `Refusal` unless so many can play."""

    def start(self, setup: Setup) -> State:
        """The state before any entry, or raise a `Refusal`."""

    def apply(self, state: State, event: Event) -> State:
        """The state after an event, or raise a `Refusal`."""

    def summary(self, state: State) -> Summary: ...

    def tell(self, step: Step[Event, State], deck: KeptDeck, viewer: str | None) -> Telling:
        """The only way that an event, standing or undone, leaves the records."""

    def view(self, play: "Play[Setup, Event, State]", viewer: str | None) -> Any:
        """All that a page may show this viewer."""
        return play.summary

    def legal_moves(self, state: State, viewer: str | None = None) -> dict[str, Verb]:
        """The verbs that a page offers this viewer now, and that the terminal hints."""
        sender, over = "host" if viewer is None else "player", self.summary(state).over
        return {
            name: verb
            for name, verb in self.verbs.items()
            if not over and sender in verb.senders and verb.when(state, viewer)
        }

    def status(self, play: "Play[Setup, Event, State]") -> dict[str, Any]:
        """The public view for programs. Its keys are promised: only add to them."""
        return {"game": play.id, **to_builtins(play.summary)}

    def draw(self, play: "Play[Setup, Event, State]") -> None:
        """Print the public view for people."""
        show_table([(each.name, str(each.score or 0)) for each in play.summary.standings])

    def check_deck(self, deck: "Deck", players: int | None, problems: "Problems") -> list[str]:
        """Add what would spoil a game with this deck to `problems`, and say what was proved."""
        return []

    def carry(self, then: State, now: State, event: Event) -> State:
        """`then`, which undoing or redoing `event` returns to, with what asides made of `now`."""
        return then

    def guards_seat(self, state: State, name: str) -> bool:
        """Whether this seat has secrets, so that only the host can let another phone take it."""
        return False

    def seat_event(self, state: State, name: str, change: SeatChange) -> Event | None:
        """The aside for a phone leaving a seat, the host freeing it, or a phone then taking it."""
        return None

    def appearances(self, play: "Play[Setup, Event, State]") -> Iterable[Appearance]:
        """What anyone who scans a card may learn from this game as it now stands."""
        return ()

    def recount(self, role: str, times: int) -> Phrase:
        """A line of a card's record."""
        return Phrase("Times played: {n}", n=times)


class Line(Struct, Generic[Event, State], frozen=True):
    """A line of the log. An undo or a redo carries the step that it took back or made again."""

    version: int
    """An aside has that of the line before it."""
    at: str
    action: Action
    step: Step[Event, State]
    request_id: str | None = None


class Play(Struct, Generic[Setup, Event, State], frozen=True):
    """It holds the game's secrets: show it only through `tell` or the game's own view."""

    id: str
    game: Game[Setup, Event, State]
    started: str
    """Like every time in the records: ISO 8601, in the host's time zone, with its offset."""
    deck: KeptDeck
    setup: Setup
    state: State
    log: tuple[Line[Event, State], ...] = ()
    asides: tuple[Line[Event, State], ...] = ()
    standing: tuple[Line[Event, State], ...] = ()
    """The entries that count, oldest first."""
    undone: tuple[tuple[Line[Event, State], State], ...] = ()
    """What a redo would bring back, last first, each with the state it was undone in."""

    @property
    def version(self) -> int:
        """Grows with every entry, undo and redo, so unlike the turn it never repeats."""
        return len(self.log)

    @property
    def summary(self) -> Summary:
        return self.game.summary(self.state)

    @property
    def status(self) -> dict[str, Any]:
        return {**self.game.status(self), "version": self.version}

    @property
    def steps(self) -> tuple[Step[Event, State], ...]:
        return tuple(line.step for line in self.standing)

    @property
    def turn_began(self) -> int:
        """The version at which the turn or the phase last changed."""
        for line in reversed(self.log):
            before, after = map(self.game.summary, (line.step.before, line.step.after))
            if (before.turn, before.phase) != (after.turn, after.phase):
                return line.version
        return 0

    def changed_since(self, version: int, unless: tuple[type, ...]) -> bool:
        """Whether the log has grown by anything but entries of these kinds."""
        return version > self.version or any(
            line.action != "enter" or not isinstance(line.step.event, unless)
            for line in self.log[version:]
        )

    def tell(self, line: Line[Event, State], viewer: str | None = None) -> Telling:
        """A line of the log as `viewer` may see it."""
        telling = self.game.tell(line.step, self.deck, viewer)
        if line.action == "undo":
            return replace(telling, lines=(Phrase("Undone: {entry}", entry=telling.lines[0]),))
        if line.action == "redo":
            again = Phrase("Redone: {entry}", entry=telling.lines[0])
            return replace(telling, lines=(again, *telling.lines[1:]))
        return telling

    def after(
        self, action: Action, event: Event | None, at: str, request_id: str | None = None
    ) -> "Play[Setup, Event, State]":
        """The game with one more line in its log. An undo or a redo has no event."""
        standing, undone = self.standing, self.undone
        if event is not None:
            step = Step(self.state, event, state := self.game.apply(self.state, event))
            if action == "aside":
                aside = Line(self.version, at, action, step)
                return replace(self, state=state, asides=(*self.asides, aside))
            standing, undone = (*standing, Line(self.version + 1, at, action, step)), ()
        elif action == "undo":
            if not standing:
                raise Refusal(Phrase("There is nothing to undo."))
            step = standing[-1].step
            state = self.game.carry(step.before, self.state, step.event)
            standing, undone = standing[:-1], (*undone, (standing[-1], self.state))
        else:
            if not undone:
                raise Refusal(Phrase("There is nothing to redo."))
            entry, then = undone[-1]
            step, state = entry.step, self.game.carry(then, self.state, entry.step.event)
            standing, undone = (*standing, entry), undone[:-1]
        log = (*self.log, Line(self.version + 1, at, action, step, request_id))
        return replace(self, state=state, log=log, standing=standing, undone=undone)


AnyGame = Game[Any, Any, Any]
AnyPlay = Play[Any, Any, Any]
Games = Mapping[str, AnyGame]
"""By kind."""
