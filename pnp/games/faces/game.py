"""Faces, as the rest of pnp is handed it."""

from pathlib import Path
from types import MappingProxyType

from pnp.deck.codes import SPACE_CODES
from pnp.games.faces import TRACK, TRACK_SPACES, box, rules, telling, terminal, verbs, view
from pnp.games.faces.events import Event, Pick, Setup, Vote
from pnp.games.faces.photo_prompt import photo
from pnp.games.faces.prompt import FacesPrompt
from pnp.games.faces.state import State
from pnp.records.game import Game, SeatChange, Standing, Summary


class Faces(Game[Setup, Event, State]):
    kind, title, command = "faces", "Faces", "score"
    rules_version, takes_any_deck = 2, False
    setup_type, event_type, asides, quiet = Setup, Event, (Vote,), (Pick,)
    verbs, set_up = verbs.VERBS, staticmethod(verbs.set_up)
    prompt, commands = FacesPrompt, (photo,)
    pages = Path(__file__).with_name("pages")
    page_names = MappingProxyType({"box": box, "TRACK": TRACK, "TRACK_SPACES": TRACK_SPACES})
    marks = SPACE_CODES

    check_deck = staticmethod(box.check)
    check_table = staticmethod(rules.check_table)
    start = staticmethod(rules.start)
    apply = staticmethod(rules.apply)
    carry = staticmethod(rules.carry)
    tell = staticmethod(telling.tell)
    appearances = staticmethod(telling.appearances)
    recount = staticmethod(telling.recount)
    status = staticmethod(view.status)
    view = staticmethod(view.view)
    draw = staticmethod(terminal.draw)

    def summary(self, state: State) -> Summary:
        standings = tuple(Standing(s.name, state.rank(s.name), s.position) for s in state.seats)
        return Summary(state.phase, state.turn, standings, state.winners, state.setup.first)

    def seat_event(self, state: State, name: str, change: SeatChange) -> Event | None:
        """A vote goes with its phone, or the next one in the seat would be shown it."""
        return Vote(name) if name in state.ballots and change != "retake" else None


GAME = Faces()
