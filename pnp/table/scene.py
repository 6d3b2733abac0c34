"""The table at one moment, and `sight`: the one function that decides what a viewer sees of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from pnp.base.phrases import Phrase
from pnp.games.crime import view as crime_view
from pnp.games.crime.state import State
from pnp.records import crime, crime_phones
from pnp.records.cards import KeptDeck
from pnp.records.faces import view as faces_view
from pnp.records.game import AnyGame
from pnp.records.rules import rules_of
from pnp.records.seats import Seats, same_secret
from pnp.records.store import Records
from pnp.table.handovers import Handover, handovers_of

# About two turns of Face Crime: a card and its reply are an entry each.
_NEWS_ENTRIES = 4


class Visitor(NamedTuple):
    """What a browser brings with it."""

    token: str
    secret: str
    language: str
    card_language: str
    """A deck may be translated into a language that the pages are not."""


@dataclass(frozen=True)
class Scene:
    """It holds every secret, so it never reaches a template: a `Sight` does."""

    pulse: int
    host_secret: str
    game: AnyGame | None = None
    case: State | None = None
    """The state of a game of Face Crime, with the suspects that were registered."""
    tokens: Mapping[str, str] = field(default_factory=dict)
    handovers: tuple[Handover, ...] = ()

    def is_host(self, visitor: Visitor) -> bool:
        return same_secret(self.host_secret, visitor.secret)

    def seat_of(self, visitor: Visitor) -> str | None:
        held = (name for name, token in self.tokens.items() if same_secret(token, visitor.token))
        return next(held, None)


def read_scene(records: Records) -> Scene:
    seats = Seats(records)
    while True:
        pulse = records.pulse()
        scene = Scene(pulse, seats.host_secret())
        if game_id := records.on_table():
            rules = rules_of(records.kind_of(game_id))
            if rules is crime.RULES:
                game, case = crime_phones.look(records, game_id)
            else:
                game, case = records.game(rules, game_id), None
            scene = Scene(
                pulse, scene.host_secret, game, case, seats.tokens(game), handovers_of(game)
            )
        # Seats and secrets from different moments could show one phone another's vote.
        if records.pulse() == pulse:
            return scene


class Sight(NamedTuple):
    game: str
    kind: str
    version: int
    deck: KeptDeck
    view: faces_view.View | crime_view.View
    seated: frozenset[str]
    """Those who are playing by phone."""
    freed: frozenset[str]
    """Those whose private notebook may have changed hands."""
    just_freed: tuple[Phrase, ...]
    undone: tuple[Phrase, ...]
    """What was taken back, if that is the last thing that happened."""
    can_undo: bool
    can_redo: bool


def sight(scene: Scene, deck: KeptDeck, seat: str | None) -> Sight:
    """The game as `seat` may see it. The board and the host have no seat, and see no secret."""
    assert scene.game is not None
    game = replace(scene.game, deck=deck)
    view = crime_view.view(scene.case, seat) if scene.case else faces_view.view(game, seat)
    recent = (each for each in scene.handovers if game.version < each.version + _NEWS_ENTRIES)
    undoing = game.log and game.log[-1].action == "undo"
    return Sight(
        game=game.id,
        kind=game.rules.kind,
        version=game.version,
        deck=deck,
        view=view,
        seated=frozenset(scene.tokens),
        freed=frozenset(each.name for each in scene.handovers),
        just_freed=tuple(dict.fromkeys(each.told for each in recent)),
        undone=game.tell(game.log[-1], seat).lines if undoing else (),
        can_undo=bool(game.standing),
        can_redo=bool(game.undone),
    )
