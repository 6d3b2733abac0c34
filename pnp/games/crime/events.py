"""All that can happen in Face Crime. Names and card ids are exact; these shapes are stored."""

from typing import Literal

from pnp.games.events import End, Entry, Leave, Rename

Answer = Literal["yes", "no", "herring"]
Verdict = Literal["right", "wrong", "blocked"]
Reaction = Literal["allow", "herring", "block"]

FOUL_COLOURS = ("blue", "green", "purple")


class Ask(Entry, frozen=True):
    """An evidence question. In a private game the answer may be left out."""

    target: str
    evidence: str
    answer: Answer | None = None


class Accuse(Entry, frozen=True):
    target: str
    suspect: str
    verdict: Verdict | None = None


class Foul(Entry, frozen=True):
    target: str
    colour: str
    count: int | None = None
    blocked: bool = False


class Fair(Entry, frozen=True):
    target: str
    saw: tuple[str, ...] = ()
    blocked: bool = False


class Interrogate(Entry, frozen=True):
    target: str
    saw: tuple[str, ...] = ()
    blocked: bool = False


class Cooperate(Entry, frozen=True):
    saw: tuple[tuple[str, str], ...] = ()
    """Pairs of a detective and a suspect seen in their hand."""
    blocked_by: tuple[str, ...] = ()


class Replenish(Entry, frozen=True):
    blocked_by: str | None = None


class Discard(Entry, frozen=True):
    pass


Move = Ask | Accuse | Foul | Fair | Interrogate | Cooperate | Replenish | Discard
"""A whole turn of the detective whose turn it is: the card, and what came of it."""


class Declare(Entry, frozen=True):
    """A card played without its outcome. It stays pending until those it concerns react."""

    by: str
    move: Move


class React(Entry, frozen=True):
    """A reply to the pending card. With "allow" comes whatever that card asks for."""

    by: str
    reaction: Reaction = "allow"
    answer: bool | None = None
    """Yes or no to a question, right or wrong to an accusation. A registration overrules it."""
    count: int | None = None
    """How many cards a Foul Play took."""
    saw: tuple[str, ...] = ()
    """The suspects among the cards shown."""
    vouched: bool = False
    """Whether the answer came from a registration. Only `reactions.vouch` sets it."""


class Register(Entry, frozen=True):
    """A detective names their own suspect in secret, to be answered for. It is not a turn."""

    by: str
    suspect: str
    checked: bool = False
    """Whether it was checked before it came into the log, as those of format 1 were."""


class Heard(Entry, frozen=True):
    """An asker notes the private answer that they were told aloud."""

    by: str
    turn: int
    answer: Literal["yes", "no"]


class Free(Entry, frozen=True):
    """The host lets another phone take this detective's seat."""

    name: str


class Retake(Entry, frozen=True):
    name: str


class Join(Entry, frozen=True):
    name: str


class Hand(Entry, frozen=True):
    """A correction of how many cards a detective holds."""

    name: str
    count: int


Aside = Register | Heard | Free | Retake
Correction = Join | Leave | Rename | Hand | End
Event = Move | Declare | React | Correction | Aside

_ACTIONS = {
    Accuse: "crime-scene",
    Replenish: "crime-scene",
    Foul: "foul-play",
    Fair: "fair-play",
    Interrogate: "interrogate",
    Cooperate: "full-cooperation",
}


def card_alone(move: Move) -> Move:
    """The move as it is announced, before anything has come of it."""
    match move:
        case Ask():
            return Ask(move.target, move.evidence)
        case Accuse():
            return Accuse(move.target, move.suspect)
        case Foul():
            return Foul(move.target, move.colour)
        case Fair() | Interrogate():
            return type(move)(move.target)
        case _:
            return type(move)()


def action_of(move: Move) -> str | None:
    """The `action` of the card that makes this move."""
    return _ACTIONS.get(type(move))


def target_of(move: Move) -> str | None:
    return None if isinstance(move, Cooperate | Replenish | Discard) else move.target


def sightings(move: Move) -> tuple[tuple[str, str], ...]:
    """Each detective and suspect that the move showed in a hand, once."""
    if isinstance(move, Fair | Interrogate):
        return tuple((move.target, suspect) for suspect in dict.fromkeys(move.saw))
    return tuple(dict.fromkeys(move.saw)) if isinstance(move, Cooperate) else ()


def blockers(move: Move) -> tuple[str, ...]:
    match move:
        case Accuse(verdict="blocked") | Foul(blocked=True):
            return (move.target,)
        case Fair(blocked=True) | Interrogate(blocked=True):
            return (move.target,)
        case Replenish(blocked_by=str(name)):
            return (name,)
        case Cooperate():
            return tuple(dict.fromkeys(move.blocked_by))
        case _:
            return ()
