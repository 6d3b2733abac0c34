"""Where a game of Faces stands, and what can be read from that."""

from typing import Literal

from msgspec import Struct

from pnp.games.faces.events import Cards, Event, Setup
from pnp.records.game import Play
from pnp.records.names import unknown_name

FEWEST_PLAYERS, MOST_PLAYERS = 3, 8
SPACES = range(1, 7)
COLOURS = range(1, MOST_PLAYERS + 1)
TURNS_PER_DECK = 4
HAND_PRIZE = 3
FACES_IN_HAND = 2
ABSTAIN = "-"

Phase = Literal["lineup", "hand", "tiebreak", "over"]


class Seat(Struct, frozen=True):
    name: str
    colour: int
    """Which set of choice cards, from 1."""
    position: int = 0
    lineups_judged: int = 0
    """Since the last join or leave."""
    hands_judged: int = 0
    """In this card-in-hand round."""


class State(Struct, frozen=True):
    setup: Setup
    seats: tuple[Seat, ...]
    judge: str | None
    """None in a tiebreak and at the end."""
    phase: Phase = "lineup"
    turn: int = 0
    """How many turns have been played."""
    deck: int = 0
    """Which of `setup.decks` is in play; the first throughout a card-in-hand round."""
    round_turn: int = 0
    """How many turns of this round, or of the tiebreak, have been played."""
    laps: int = 1
    """How often each player judges in this card-in-hand round."""
    last_judge: str | None = None
    emptied: int | None = None
    """The space whose face the last line-up turn used up."""
    cards: Cards = Cards()
    tied: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    ballots: dict[str, str] = {}
    """The secret picks for this turn, by name."""
    carded: frozenset[int] = frozenset()
    """The colours whose pick is a choice card, which belongs to whoever has its colour."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def positions(self) -> dict[str, int]:
        return {seat.name: seat.position for seat in self.seats}

    @property
    def faces(self) -> str | None:
        """The set of the faces on the line-up board, while it is in use."""
        return self.setup.decks[self.deck] if self.phase in ("lineup", "tiebreak") else None

    @property
    def finish_reached(self) -> bool:
        return any(seat.position >= self.setup.track for seat in self.seats)

    def seat(self, name: str) -> Seat:
        for seat in self.seats:
            if seat.name == name:
                return seat
        raise unknown_name(name, self.names)

    def left_of(self, name: str) -> str:
        """The next player clockwise."""
        names = self.names
        return names[(names.index(name) + 1) % len(names)]

    def rank(self, name: str) -> int:
        """One more than the number of players ahead. A winner is ahead of those who tied."""
        order = {seat.name: (seat.name in self.winners, seat.position) for seat in self.seats}
        return 1 + sum(other > order[name] for other in order.values())


FacesPlay = Play[Setup, Event, State]
