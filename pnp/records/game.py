"""One game as its log leaves it: the entries that stand, those undone, and the state now."""

from collections.abc import Mapping
from typing import Any, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.records.cards import KeptDeck
from pnp.records.rules import Event, Rules, Setup, State, Step, Summary, Telling

Action = Literal["enter", "undo", "redo"]


class Line(Struct, Generic[Event, State], frozen=True):
    """A line of the log. An undo or a redo carries the step that it took back or made again."""

    version: int
    at: str
    action: Action
    step: Step[Event, State]
    request_id: str | None = None


class Game(Struct, Generic[Setup, Event, State], frozen=True):
    """It holds the game's secrets: show it only through `tell` or the game's own view."""

    id: str
    rules: Rules[Setup, Event, State]
    started: str
    """Like every time in the records: ISO 8601, in the host's time zone, with its offset."""
    deck: KeptDeck
    setup: Setup
    state: State
    log: tuple[Line[Event, State], ...] = ()
    standing: tuple[Line[Event, State], ...] = ()
    """The entries that count, oldest first."""
    undone: tuple[Line[Event, State], ...] = ()
    """The entries that a redo would bring back, last first."""
    ballots: Mapping[str, str] = {}
    """What players have sent in secret for this turn, by name."""

    @property
    def version(self) -> int:
        """Grows with every entry, undo and redo, so unlike the turn it never repeats."""
        return len(self.log)

    @property
    def summary(self) -> Summary:
        return self.rules.summary(self.state)

    @property
    def steps(self) -> tuple[Step[Event, State], ...]:
        return tuple(line.step for line in self.standing)

    @property
    def turn_began(self) -> int:
        """The version at which the turn or the phase last changed."""
        for line in reversed(self.log):
            before, after = map(self.rules.summary, (line.step.before, line.step.after))
            if (before.turn, before.phase) != (after.turn, after.phase):
                return line.version
        return 0

    def tell(self, line: Line[Event, State], viewer: str | None = None) -> Telling:
        """A line of the log as `viewer` may see it."""
        telling = self.rules.tell(self, line.step, viewer)
        if line.action == "undo":
            return replace(telling, lines=(Phrase("Undone: {entry}", entry=telling.lines[0]),))
        if line.action == "redo":
            again = Phrase("Redone: {entry}", entry=telling.lines[0])
            return replace(telling, lines=(again, *telling.lines[1:]))
        return telling

    def after(
        self, action: Action, event: Event | None, at: str, request_id: str | None
    ) -> "Game[Setup, Event, State]":
        """The game with one more line in its log. Only "enter" takes an event."""
        if event is not None:
            step = Step(self.state, event, self.rules.apply(self.state, event))
            line = Line(self.version + 1, at, action, step, request_id)
            standing, undone = (*self.standing, line), self.undone[:0]
        elif action == "undo":
            if not self.standing:
                raise Refusal(Phrase("There is nothing to undo."))
            line = Line(self.version + 1, at, action, self.standing[-1].step, request_id)
            standing, undone = self.standing[:-1], (*self.undone, self.standing[-1])
        else:
            if not self.undone:
                raise Refusal(Phrase("There is nothing to redo."))
            line = Line(self.version + 1, at, action, self.undone[-1].step, request_id)
            standing, undone = (*self.standing, self.undone[-1]), self.undone[:-1]
        state = line.step.before if action == "undo" else line.step.after
        return replace(self, state=state, log=(*self.log, line), standing=standing, undone=undone)


AnyGame = Game[Any, Any, Any]
