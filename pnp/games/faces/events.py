"""What is stored of a game of Faces. Old records hold these tags and fields: only add to them."""

from msgspec import Struct

from pnp.games.events import End, Entry, Leave, Rename
from pnp.games.faces import TRACK


class Setup(Struct, frozen=True):
    players: tuple[str, ...]
    """In clockwise order."""
    first: str
    decks: tuple[str, ...]
    """The sets of faces, in the order they are played."""
    track: int = TRACK
    equal_turns: bool = False
    judge_twice: bool = False
    colours: tuple[int, ...] = ()
    """Of each player in turn. Without them: 1, 2, 3 and so on."""


class Cards(Struct, frozen=True, omit_defaults=True):
    """The codes of the cards in play, as far as anyone has named them."""

    impression: str | None = None
    faces: dict[int, str] = {}
    """By space on the line-up board. In a card-in-hand turn, 1 is the face the judge chose."""


class Lineup(Entry, frozen=True):
    picks: dict[str, int | None]
    """Every player's number, or None to abstain."""
    cards: Cards = Cards()


class Hand(Entry, frozen=True):
    winner: str
    cards: Cards = Cards()


class Tiebreak(Entry, frozen=True):
    picks: dict[str, int | None]
    cards: Cards = Cards()


class Lay(Entry, frozen=True):
    """Cards named ahead of the turn that they are for."""

    cards: Cards


class Share(Entry, frozen=True):
    pass


class Join(Entry, frozen=True):
    name: str
    after: str | None = None
    """The neighbour whose turn comes before theirs; None for the last seat."""


class Move(Entry, frozen=True):
    name: str
    space: int


class Colour(Entry, frozen=True):
    name: str
    colour: int


class Judge(Entry, frozen=True):
    name: str


class Vote(Entry, frozen=True):
    """A secret pick from a phone: "1" to "6", "-" to abstain, or None to take it back."""

    name: str
    pick: str | None = None


class Pick(Entry, frozen=True):
    """A choice card that the host put in play. It stands as a vote, but can be undone."""

    name: str
    pick: str


Turn = Lineup | Hand | Tiebreak
Event = Turn | Lay | Share | Join | Leave | Move | Colour | Rename | Judge | End | Vote | Pick
