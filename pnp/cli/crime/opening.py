"""Starting a game of Face Crime from the command line's options."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pnp.records.crime import RULES, Case, open_case
from pnp.records.store import Records

if TYPE_CHECKING:
    from pnp.deck.model import Deck


class Opening(NamedTuple):
    deck: str | None = None
    language: str | None = None
    private: bool = False
    first: str | None = None

    def loaded_deck(self) -> "Deck":
        from pnp.deck.load import load_deck

        return load_deck(self.deck or RULES.kind, language=self.language)

    def start(self, names: Sequence[str], request_id: str | None = None) -> Case:
        return open_case(Records(), self.loaded_deck(), names, self.first, self.private, request_id)
