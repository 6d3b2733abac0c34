"""Faces as the records keep it."""

from collections.abc import Iterator

from msgspec.json import Decoder

from pnp.base.phrases import Phrase
from pnp.games.faces import rules
from pnp.games.faces.events import Event, Hand, Lineup, Setup, Turn
from pnp.games.faces.state import State
from pnp.records.faces import telling
from pnp.records.faces.box import choice_cards
from pnp.records.game import Game
from pnp.records.rules import Appearance, Rules, Standing, Step, Summary, Telling

FacesGame = Game[Setup, Event, State]


class _Faces:
    kind = "faces"
    _setups = Decoder(Setup)
    _events: Decoder[Event] = Decoder(Event)

    def read_setup(self, stored: str) -> Setup:
        return self._setups.decode(stored)

    def read_event(self, stored: str) -> Event:
        return self._events.decode(stored)

    def start(self, setup: Setup) -> State:
        return rules.start(setup)

    def apply(self, state: State, event: Event) -> State:
        return rules.apply(state, event)

    def summary(self, state: State) -> Summary:
        standings = tuple(Standing(s.name, state.rank(s.name), s.position) for s in state.seats)
        return Summary(state.phase, state.turn, standings, state.winners, state.setup.first)

    def tell(self, game: FacesGame, step: Step[Event, State], viewer: str | None) -> Telling:
        return Telling(telling.lines(step, game.deck), telling.facts(step, game.deck))

    def appearances(self, game: FacesGame) -> Iterator[Appearance]:
        choices = choice_cards(game.deck)
        for step in game.steps:
            if not isinstance(step.event, Turn):
                continue
            yield from _named_cards(step.before, step.event)
            for name, pick in _votes(step.event).items():
                if card := choices.get((step.before.seat(name).colour, pick)):
                    yield Appearance(card.code, "played")

    def recount(self, role: str, times: int, partner: str | None) -> Phrase:
        if partner is not None:
            return Phrase("{n} × {card}", n=times, card=partner)
        return {
            "chosen": Phrase("Times the judge chose it: {n}", n=times),
            "picked": Phrase("Votes from all players: {n}", n=times),
            "shown": Phrase("Turns on the table: {n}", n=times),
            "read": Phrase("Times read out: {n}", n=times),
            "played": Phrase("Times played: {n}", n=times),
        }[role]


def _votes(event: Turn) -> dict[str, int]:
    picks = {} if isinstance(event, Hand) else event.picks
    return {name: pick for name, pick in picks.items() if pick}


def _named_cards(before: State, event: Turn) -> Iterator[Appearance]:
    cards = rules.cards_in_play(before, event.cards)
    impression, votes = cards.impression or "", _votes(event)
    chosen = cards.faces.get(1, "") if isinstance(event, Hand) else ""
    if isinstance(event, Lineup) and before.judge:
        chosen = cards.faces.get(votes[before.judge], "")
    if impression:
        yield Appearance(impression, "read", chosen)
    if chosen:
        yield Appearance(chosen, "chosen", impression)
    for face in cards.faces.values():
        yield Appearance(face, "shown")
    for pick in votes.values():
        if pick in cards.faces:
            yield Appearance(cards.faces[pick], "picked", impression)


RULES: Rules[Setup, Event, State] = _Faces()
