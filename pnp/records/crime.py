"""Face Crime in the records: starting a game, and what its log, lists and cards may tell."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase
from pnp.games.crime import rules
from pnp.games.crime.events import (
    Accuse,
    Ask,
    Declare,
    Entry,
    React,
    action_of,
    blockers,
    sightings,
)
from pnp.games.crime.narration import answer_heard, narrate
from pnp.games.crime.setup import Setup, setup_from
from pnp.games.crime.state import State, Turn
from pnp.games.names import find_name, new_names
from pnp.records.cards import keep_deck
from pnp.records.game import Game
from pnp.records.rules import Appearance, Standing, Step, Summary, Telling
from pnp.records.store import Receipt, Records

if TYPE_CHECKING:
    from pnp.deck.model import Deck

Case = Game[Setup, Entry, State]
CaseReceipt = Receipt[Setup, Entry, State]

_ENTRIES: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)


class CrimeRules:
    kind = "face-crime"

    def read_setup(self, stored: str) -> Setup:
        return msgspec.json.decode(stored, type=Setup)

    def read_event(self, stored: str) -> Entry:
        return _ENTRIES.decode(stored)

    def start(self, setup: Setup) -> State:
        return rules.start(setup)

    def apply(self, state: State, event: Entry) -> State:
        return rules.apply(state, event)

    def summary(self, state: State) -> Summary:
        """Those still in share first place; the others rank by how long they lasted."""
        names = state.setup.names
        fallen = [] if state.over and not state.winners else state.fallen
        ranks = {name: len(names) - index for index, name in enumerate(fallen)}
        standings = tuple(Standing(name, ranks.get(name, 1)) for name in names)
        phase = "over" if state.over else "play"
        return Summary(phase, state.turn, standings, state.winners, state.setup.first)

    def tell(self, game: Case, step: Step[Entry, State], viewer: str | None) -> Telling:
        lines = narrate(step.before, step.event, step.after, viewer)
        return Telling(lines, _facts(step, viewer))

    def appearances(self, game: Case) -> Iterator[Appearance]:
        for turn in game.state.turns:
            yield from _appearances(game.setup, turn)

    def recount(self, role: str, times: int, partner: str | None) -> Phrase:
        return {
            "asked": Phrase("Times asked: {times}", times=times),
            "yes": Phrase("Times answered yes in public: {times}", times=times),
            "no": Phrase("Times answered no in public: {times}", times=times),
            "herring": Phrase("Times refused: {times}", times=times),
            "accused": Phrase("Times named in an accusation: {times}", times=times),
            "caught": Phrase("Times rightly named: {times}", times=times),
            "seen": Phrase("Times seen in a hand: {times}", times=times),
            "played": Phrase("Times a card of this kind was played: {times}", times=times),
        }[role]


RULES = CrimeRules()


def open_case(
    records: Records,
    deck: "Deck",
    names: Sequence[str],
    first: str | None = None,
    private: bool = False,
    request_id: str | None = None,
) -> Case:
    """Start a game from names as typed. The first of them begins, unless `first` says who."""
    from pnp.deck.shelf import remember

    if deck.game not in (None, RULES.kind):
        raise PnpError(
            f'The deck "{deck.id}" is for another game. Leave out --deck, or name a deck with '
            f'game = "{RULES.kind}".'
        )
    rules.check_table(len(names))
    seated = new_names(names)
    opener = seated[0] if first is None else find_name(first, seated)
    setup = setup_from(deck, seated, opener, private)
    remember(deck)
    return records.start(RULES, setup, keep_deck(deck), request_id)


def _facts(step: Step[Entry, State], viewer: str | None) -> dict[str, Any]:
    """Built from what may be told, so that a stored field cannot reach an export by accident."""
    before, event, after = step.before, step.event, step.after
    if isinstance(event, React) and after.pending:
        return {"type": "react", "by": event.by, "reaction": event.reaction}
    if isinstance(event, Declare) and after.pending:
        card = msgspec.to_builtins(event.move)
        return {**card, "type": "declare", "card": card["type"], "by": event.by}
    turn = after.turns[-1]
    move = turn.move
    if isinstance(move, Ask):
        move = Ask(move.target, move.evidence, answer_heard(before.setup, turn.by, move, viewer))
    facts = {"type": None, "by": turn.by, **msgspec.to_builtins(move)}
    for replaced in ("saw", "blocked", "blocked_by"):
        facts.pop(replaced, None)
    for name, suspect in sightings(move):
        facts.setdefault("saw", {}).setdefault(name, []).append(suspect)
    if blocking := blockers(move):
        facts["blocked_by"] = list(blocking)
    return facts


def _appearances(setup: Setup, turn: Turn) -> Iterator[Appearance]:
    move = turn.move
    actions = [action_of(move), *("block" for _ in blockers(move))]
    if isinstance(move, Ask):
        code = setup.question(move.evidence).code
        yield Appearance(code, "asked")
        if answer := answer_heard(setup, turn.by, move, viewer=None):
            yield Appearance(code, answer)
        if answer == "herring":
            actions.append("red-herring")
    if isinstance(move, Accuse):
        code = setup.suspect(move.suspect).code
        yield Appearance(code, "accused")
        if move.verdict == "right":
            yield Appearance(code, "caught")
    for _, suspect in sightings(move):
        yield Appearance(setup.suspect(suspect).code, "seen")
    # Nobody enters which back an action card had, so it counts for each card of its kind.
    for action in actions:
        yield from (Appearance(c.code, "played") for c in setup.actions if c.action == action)
