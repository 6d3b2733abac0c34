"""The parts that the verbs of every game have."""

from collections.abc import Iterable
from typing import Annotated

from pnp.base.phrases import Phrase
from pnp.records.game import AnyPlay
from pnp.records.verbs import Part

SURE_TO_REMOVE = Phrase("Take this player out of the game?")
SURE_TO_END = Phrase("End the game for everyone?")


def offered(values: Iterable[str]) -> dict[str, object]:
    return {each: each for each in values}


def players(play: AnyPlay) -> dict[str, object]:
    return offered(play.summary.players)


Player = Annotated[
    str, Part("NAME", "A player, or the start of their name.", Phrase("Player"), players)
]
Newcomer = Annotated[str, Part("NAME", label=Phrase("Newcomer's name"))]
OldName = Annotated[str, Part("OLD", "The name that they have.", Phrase("Player"), players)]
NewName = Annotated[str, Part("NEW", label=Phrase("New name"))]
