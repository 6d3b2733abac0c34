"""From clues to suspects: who is still possible, and which clues cannot all be true."""

from collections.abc import Iterable, Sequence

from pnp.games.crime.events import Accuse, Ask, Move, sightings
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import Clue, Detective


def clues_from(setup: Setup, move: Move, by: str, turn: int) -> list[tuple[str, Clue]]:
    """What a move tells, and about which detective."""
    everyone = frozenset(suspect.id for suspect in setup.suspects)
    match move:
        case Ask(answer="yes" | "no" as answer):
            trait = setup.question(move.evidence).trait
            having = frozenset(each.id for each in setup.suspects if trait in each.traits)
            allows = having if answer == "yes" else everyone - having
            only_for = by if setup.private else None
            return [(move.target, Clue(answer, move.evidence, turn, allows, only_for))]
        case Accuse(verdict="right" | "wrong" as verdict):
            named = frozenset([move.suspect])
            allows = named if verdict == "right" else everyone - named
            return [(move.target, Clue(verdict, move.suspect, turn, allows))]
    return [
        (name, Clue("seen", suspect, turn, everyone - {suspect}))
        for name, suspect in sightings(move)
    ]


def known_to(viewer: str | None, detective: Detective) -> list[Clue]:
    """The public clues about a detective, with the private answers that `viewer` was given."""
    return [clue for clue in detective.clues if clue.only_for in (None, viewer)]


def possible(setup: Setup, clues: Iterable[Clue]) -> tuple[str, ...]:
    left = {suspect.id for suspect in setup.suspects}
    left.intersection_update(*(clue.allows for clue in clues))
    return tuple(suspect.id for suspect in setup.suspects if suspect.id in left)


def conflict(setup: Setup, earlier: Sequence[Clue], new: Sequence[Clue] = ()) -> list[Clue]:
    """Of `earlier`, clues that with `new` leave nobody possible, none of them needless.

    The latest are dropped first, so a fact that was given twice is named where it began.
    """
    needed = list(earlier)
    for clue in reversed(earlier):
        others = [each for each in needed if each is not clue]
        if not possible(setup, [*others, *new]):
            needed = others
    return needed


def eliminations(setup: Setup, clues: Iterable[Clue]) -> list[tuple[Clue, tuple[str, ...]]]:
    """Each clue that told something new, with the suspects it was the first to rule out."""
    left = [suspect.id for suspect in setup.suspects]
    steps = []
    for clue in clues:
        if gone := tuple(suspect for suspect in left if suspect not in clue.allows):
            steps.append((clue, gone))
            left = [suspect for suspect in left if suspect in clue.allows]
    return steps
