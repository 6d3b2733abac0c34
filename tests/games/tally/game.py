from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.games.verbs import Player
from pnp.records.game import Game, Standing, Summary, Telling
from pnp.records.names import find_name, new_names
from pnp.records.verbs import Part, Verbs

VERBS = Verbs()


class Setup(Struct, frozen=True):
    names: tuple[str, ...]
    goal: int


class Point(Struct, frozen=True):
    name: str


class State(Struct, frozen=True):
    goal: int
    points: dict[str, int]


@VERBS.add(button=Phrase("Give a point"))
def point(play, name: Player):
    """Give a player a point."""
    return Point(find_name(name, play.summary.players))


class Tally(Game):
    kind, title, command = "tally", "Tally", "tally"
    setup_type, event_type, verbs = Setup, Point, VERBS

    def set_up(self, deck, names, goal: Annotated[int, Part("--goal N", "Points to win.")] = 3):
        """Any number."""
        return Setup(new_names(names), goal)

    def start(self, setup):
        return State(setup.goal, dict.fromkeys(setup.names, 0))

    def apply(self, state, event):
        if self.summary(state).over:
            raise Refusal(Phrase("The game is over."))
        return replace(state, points=state.points | {event.name: state.points[event.name] + 1})

    def summary(self, state):
        points = state.points
        winners = tuple(name for name in points if points[name] >= state.goal)
        standings = tuple(
            Standing(name, 1 + sum(other > own for other in points.values()), own)
            for name, own in points.items()
        )
        phase = "over" if winners else "play"
        return Summary(phase, sum(points.values()), standings, winners, next(iter(points)))

    def tell(self, step, deck, viewer):
        return Telling((Phrase("A point for {name}.", name=step.event.name),))


GAME = Tally()
