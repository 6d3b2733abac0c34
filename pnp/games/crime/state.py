"""A game at one moment, secrets included. Fronts show `view.view(state, viewer)`, never this."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.games.crime.events import Event, Move
from pnp.games.crime.setup import Setup
from pnp.records.game import Play

FULL_HAND = 5

Out = Literal["named", "emptied", "left"]


class Clue(Struct, frozen=True):
    """One thing learnt about a detective's suspect."""

    kind: Literal["yes", "no", "seen", "wrong", "right"]
    card: str
    """The evidence asked, or the suspect seen or named."""
    turn: int
    allows: frozenset[str]
    only_for: str | None = None
    """The asker, when the answer was private."""


class Secret(Struct, frozen=True):
    """What a detective's seat holds. No undo can take it back, since it cannot be unlearnt."""

    suspect: str | None = None
    """The one they registered."""
    hidden: bool = False
    """Whether it is kept from the phone in their seat, which is not the one that registered it."""
    answered: bool = False
    """Whether a question about them has been answered, so that a registered suspect stands."""
    private: bool = False
    """Whether they have given or heard a private answer."""
    freed: bool = False


class Detective(Struct, frozen=True):
    name: str
    hand: int = FULL_HAND
    out: Out | None = None
    clues: tuple[Clue, ...] = ()
    secret: Secret = Secret()


class Pending(Struct, frozen=True):
    move: Move
    """With the reactions so far filled in."""
    waiting: tuple[str, ...]


class Turn(Struct, frozen=True):
    number: int
    by: str
    move: Move
    put_out: Out | None = None
    """How the move's target went out, if they did."""


class State(Struct, frozen=True):
    setup: Setup
    detectives: tuple[Detective, ...]
    turn_of: str | None
    """Nobody's, once the game is over."""
    turns: tuple[Turn, ...] = ()
    pending: Pending | None = None
    winners: tuple[str, ...] = ()
    fallen: tuple[str, ...] = ()
    """Those who are out, the first to go first."""
    corrected: bool = False
    """Whether the table has changed since the last turn."""
    ended: bool = False
    """Whether the host ended it early."""

    @property
    def turn(self) -> int:
        """How many turns have been played."""
        return len(self.turns)

    @property
    def over(self) -> bool:
        return self.turn_of is None

    @property
    def standing(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.detectives if not each.out)

    def detective(self, name: str) -> Detective:
        if name not in self.setup.names:
            raise Refusal(Phrase("{name} is not a detective in this game.", name=name))
        return self.detectives[self.setup.names.index(name)]

    def still_in(self, name: str) -> Detective:
        detective = self.detective(name)
        if detective.out:
            raise Refusal(Phrase("{name} is out of the game.", name=name))
        return detective

    def player(self) -> str:
        """Whose turn it is, in a game that must still be running."""
        if self.turn_of is None:
            raise Refusal(Phrase("This game is over. Undo the last move, or start a new game."))
        return self.turn_of

    def after(self, name: str) -> str:
        """The next detective clockwise who is still in."""
        seat = self.setup.names.index(name) + 1
        clockwise = self.detectives[seat:] + self.detectives[:seat]
        return next(each.name for each in clockwise if not each.out)

    def having(self, changed: Detective) -> "State":
        seat = self.setup.names.index(changed.name)
        detectives = (*self.detectives[:seat], changed, *self.detectives[seat + 1 :])
        return replace(self, detectives=detectives)

    def keeping(self, name: str, **secret: object) -> "State":
        detective = self.detective(name)
        return self.having(replace(detective, secret=replace(detective.secret, **secret)))


Case = Play[Setup, Event, State]
