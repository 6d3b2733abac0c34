"""What a game starts from. It keeps its cards, since a game outlives edits to its deck."""

from msgspec import Struct

from pnp.base.phrases import Phrase, Refusal


class Suspect(Struct, frozen=True):
    id: str
    code: str
    title: str
    traits: tuple[str, ...]


class Evidence(Struct, frozen=True):
    id: str
    code: str
    title: str
    text: str
    trait: str


class Action(Struct, frozen=True):
    id: str
    code: str
    title: str
    action: str


class Setup(Struct, frozen=True):
    names: tuple[str, ...]
    """In seat order, clockwise."""
    first: str
    private: bool
    suspects: tuple[Suspect, ...]
    evidence: tuple[Evidence, ...]
    actions: tuple[Action, ...] = ()

    def suspect(self, card_id: str) -> Suspect:
        for card in self.suspects:
            if card.id == card_id:
                return card
        raise Refusal(Phrase('"{card}" is not a suspect in this game.', card=card_id))

    def question(self, card_id: str) -> Evidence:
        for card in self.evidence:
            if card.id == card_id:
                return card
        raise Refusal(Phrase('"{card}" is not an evidence card in this game.', card=card_id))
