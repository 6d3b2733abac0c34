"""Starting a game of Faces: the one moment when its deck is read from the disk."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.games.faces import TRACK
from pnp.games.faces.rules import check_track
from pnp.records.cards import KeptDeck, keep_deck
from pnp.records.faces import entries
from pnp.records.faces.rules import RULES, FacesGame
from pnp.records.store import Records


class Opening(NamedTuple):
    """The options of a new game."""

    deck: str | None = None
    language: str | None = None
    track: int = TRACK
    equal_turns: bool = False
    judge_twice: bool = False

    def checked_deck(self) -> KeptDeck:
        """Raises for a bad deck or track, which no answer at the prompt could mend."""
        from pnp.deck.load import load_deck
        from pnp.deck.shelf import remember

        check_track(self.track)
        deck = load_deck(self.deck or RULES.kind, language=self.language)
        kept = keep_deck(deck)
        entries.check_deck(kept)
        remember(deck)
        return kept

    def start(
        self, names: Sequence[str], first: str | None, request_id: str | None = None
    ) -> FacesGame:
        deck = self.checked_deck()
        setup = entries.setup(deck, names, first, self.track, self.equal_turns, self.judge_twice)
        return Records().start(RULES, setup, deck, request_id)
