"""The table at one moment, and `table_view`: the one function that decides what a viewer sees."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from pnp.base.phrases import Phrase
from pnp.records.cards import KeptDeck
from pnp.records.game import AnyPlay, Games, Summary
from pnp.records.seats import same_secret, seat_tokens
from pnp.records.store import Records
from pnp.records.verbs import Verb

# For how many entries the table is told of an aside: a turn or two.
_NEWS_ENTRIES = 4


class Visitor(NamedTuple):
    """What a browser brings with it."""

    token: str
    secret: str
    language: str
    card_language: str
    """A deck may be translated into a language that the pages are not."""


@dataclass(frozen=True)
class Snapshot:
    """It holds every secret, so it never reaches a template: a `TableView` does."""

    pulse: int
    host_secret: str
    play: AnyPlay | None
    """The game that was started or resumed last."""
    tokens: Mapping[str, str]

    def is_host(self, visitor: Visitor) -> bool:
        return bool(self.host_secret) and same_secret(self.host_secret, visitor.secret)

    def seat_of(self, visitor: Visitor) -> str | None:
        held = (name for name, token in self.tokens.items() if same_secret(token, visitor.token))
        return next(held, None)


def take_snapshot(records: Records, games: Games) -> Snapshot:
    """In one transaction: seats and secrets from two moments could show a phone another's vote."""
    with records.database.reading() as connection:
        pulse, secret, number, kind = connection.execute(
            "SELECT pulse, host_secret, id, kind FROM companion LEFT JOIN games ON id = on_table"
        ).fetchone()
        play = records.load(connection, games[kind], str(number)) if kind in games else None
        return Snapshot(pulse, secret or "", play, seat_tokens(connection, play) if play else {})


class Field(NamedTuple):
    name: str
    label: Phrase
    required: bool
    choices: Mapping[str, object] | None


class TableView(NamedTuple):
    game: str
    kind: str
    version: int
    deck: KeptDeck
    summary: Summary
    view: Any
    """The game's own."""
    moves: Mapping[str, Verb]
    """What this viewer may do now."""
    tools: Mapping[str, list[Field]]
    """The form of each of those moves that has a button."""
    seated: frozenset[str]
    """Those who are playing by phone."""
    guarded: frozenset[str]
    """Those whose seats have secrets, which another phone can take only once they are freed."""
    latest: tuple[Phrase, ...]
    """The last line of the log."""
    undone: tuple[Phrase, ...]
    """The same, if it is an undo."""
    asides: tuple[Phrase, ...]
    """What the whole table should know has just happened beside the play."""
    can_undo: bool
    can_redo: bool


def table_view(now: Snapshot, deck: KeptDeck, seat: str | None) -> TableView:
    """The game as `seat` may see it. The board and the host have no seat, and see no secret."""
    assert now.play is not None
    play, game = replace(now.play, deck=deck), now.play.game
    moves, summary = game.legal_moves(play.state, seat), play.summary
    latest = play.tell(play.log[-1], seat).lines if play.log else ()
    recent = (line for line in play.asides if play.version < line.version + _NEWS_ENTRIES)
    return TableView(
        game=play.id,
        kind=game.kind,
        version=play.version,
        deck=deck,
        summary=summary,
        view=game.view(play, seat),
        moves=moves,
        tools={name: _fields(verb, play) for name, verb in moves.items() if verb.button},
        seated=frozenset(now.tokens),
        guarded=frozenset(name for name in summary.players if game.guards_seat(play.state, name)),
        latest=latest,
        undone=latest if play.log and play.log[-1].action == "undo" else (),
        asides=tuple(dict.fromkeys(said for line in recent for said in play.tell(line).lines)),
        can_undo=bool(play.standing),
        can_redo=bool(play.undone),
    )


def _fields(verb: Verb, play: AnyPlay) -> list[Field]:
    return [
        Field(slot.name.replace("_", "-"), label, slot.required, choices and choices(play))
        for slot in verb.slots
        for label, choices in [(slot.part.label, slot.part.choices)]
        if label
    ]
