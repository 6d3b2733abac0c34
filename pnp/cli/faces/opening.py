"""Starting a game of Faces: the one moment when its deck is read from the disk."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.games.faces.events import TRACK
from pnp.records.cards import keep_deck
from pnp.records.faces import entries
from pnp.records.faces.rules import RULES, FacesGame
from pnp.records.store import Records


class Opening(NamedTuple):
    """The options of a new game, as far as they were given."""

    deck: str | None = None
    language: str | None = None
    track: int | None = None
    equal_turns: bool = False
    judge_twice: bool = False

    def start(
        self, names: Sequence[str], first: str | None, request_id: str | None = None
    ) -> FacesGame:
        from pnp.deck.load import load_deck

        deck = keep_deck(load_deck(self.deck or RULES.kind, language=self.language))
        track = TRACK if self.track is None else self.track
        setup = entries.setup(deck, names, first, track, self.equal_turns, self.judge_twice)
        return Records().start(RULES, setup, deck, request_id)
