"""Face Crime, as the rest of pnp is handed it."""

from pathlib import Path

from pnp.games.crime import box, rules, secrets, telling, terminal, verbs, words
from pnp.games.crime.events import Event, Free, Heard, Register, Retake
from pnp.games.crime.prompt import CrimePrompt
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import Case, State
from pnp.games.crime.view import View, view
from pnp.records.game import Game, SeatChange, Standing, Summary


class FaceCrime(Game[Setup, Event, State]):
    kind, title, command = "face-crime", "Face Crime", "case"
    rules_version = 2
    setup_type, event_type, asides = Setup, Event, (Register, Heard, Free, Retake)
    verbs, set_up = verbs.VERBS, staticmethod(verbs.set_up)
    prompt, reports = CrimePrompt, (terminal.notebook,)
    pages, page_names = Path(__file__).with_name("pages"), {"words": words}

    check_deck = staticmethod(box.check)
    check_table = staticmethod(rules.check_table)
    start = staticmethod(rules.start)
    apply = staticmethod(rules.apply)
    carry = staticmethod(secrets.carry)
    tell = staticmethod(telling.tell)
    appearances = staticmethod(telling.appearances)
    recount = staticmethod(telling.recount)
    status = staticmethod(terminal.status)
    draw = staticmethod(terminal.draw)

    def view(self, play: Case, viewer: str | None) -> View:
        return view(play.state, viewer)

    def summary(self, state: State) -> Summary:
        """Those still in share first place; the others rank by how long they lasted."""
        names, unsolved = state.setup.names, state.over and not (state.winners or state.ended)
        ranks = {} if unsolved else {name: len(names) - n for n, name in enumerate(state.fallen)}
        standings = tuple(Standing(name, ranks.get(name, 1)) for name in names)
        phase = "over" if state.over else "play"
        return Summary(phase, state.turn, standings, state.winners, state.setup.first)

    def guards_seat(self, state: State, name: str) -> bool:
        secret = state.detective(name).secret
        return secret.private or secret.suspect is not None

    def seat_event(self, state: State, name: str, change: SeatChange) -> Event | None:
        """The table is told whenever a seat that has secrets, or may get some, changes hands."""
        if change != "leave" and (state.setup.private or self.guards_seat(state, name)):
            return Free(name) if change == "free" else Retake(name)
        return None


GAME = FaceCrime()
