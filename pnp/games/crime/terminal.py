"""A game of Face Crime on the terminal: its status and its notebook, for people and programs."""

import json
from typing import Annotated, Any

from pnp.base.terminal import drawable, fitted, printable, say, screen_width, width_of, wrapped
from pnp.games.crime.entries import detective
from pnp.games.crime.events import Accuse, Ask, Cooperate, Foul, Move, Replenish, target_of
from pnp.games.crime.state import FULL_HAND, Case
from pnp.games.crime.view import Seat, View, view
from pnp.records.names import listed
from pnp.records.verbs import Part

WIDEST_NAME = 16
RULED_OUT = "·"


def status(play: Case, seen: View | None = None) -> dict[str, Any]:
    seen = seen or view(play.state)
    pending = seen.pending
    return {
        "game": play.id,
        "phase": seen.phase,
        "turn_of": seen.turn_of,
        "hands": {seat.name: seat.hand for seat in seen.seats},
        "out": [seat.name for seat in seen.seats if seat.out],
        "winners": list(seen.winners),
        "candidates": {seat.name: list(seat.candidates) for seat in seen.seats},
        "turn": seen.turn,
        "private": seen.setup.private,
        "pending": pending and {"text": str(pending.announcement), "waiting": pending.names},
    }


def draw(play: Case) -> None:
    seen = view(play.state)
    moment = "over" if seen.phase == "over" else f"turn {seen.turn + 1}"
    answers = "private" if seen.setup.private else "public"
    print(f"Face Crime, game {play.id}: {moment}, {answers} answers\n")
    _draw_seats(seen)
    print()
    say(seen.warnings)
    if seen.pending:
        say([f"{seen.pending.announcement} {seen.headline}"])
        say([f"To settle it here: {_settling(seen.pending.card)}"])
    else:
        say([seen.headline])
    if not play.log:
        say(["Each detective sets a suspect aside in secret, shuffles the rest and draws five."])


def _draw_seats(seen: View) -> None:
    names = min(WIDEST_NAME, max(9, *(width_of(seat.name) for seat in seen.seats)))
    lead = f"  {fitted('Detective', names)}  Hand     "
    print(lead + ("Publicly, may be protecting" if seen.setup.private else "May be protecting"))
    for seat in seen.seats:
        mark = ">" if seat.name == seen.turn_of else "*" if seat.name in seen.winners else " "
        cards = " " * 7 if seat.out else f"{'■' * seat.hand:□<{FULL_HAND}} {seat.hand}"
        first, *more = _candidates(seen, seat, screen_width() - len(lead))
        print(drawable(printable(f"{mark} {fitted(seat.name, names)}  {cards}  {first}")))
        for line in more:
            print(" " * len(lead) + printable(line))


def _candidates(seen: View, seat: Seat, room: int) -> list[str]:
    """Each suspect keeps a column of their own, when there is room for that."""
    suspects = seen.setup.suspects
    room = max(room, 20)
    if seat.out or not seat.candidates:
        return wrapped(str(seat.verdict), room)
    for gap in ("  ", " "):
        if width_of(gap.join(card.title for card in suspects)) <= room:
            cells = (
                card.title if card.id in seat.candidates else RULED_OUT.center(width_of(card.title))
                for card in suspects
            )
            return [gap.join(cells).rstrip()]
    if len(seat.candidates) == len(suspects):
        return ["anyone"]
    return wrapped(listed(seen.setup.suspect(each).title for each in seat.candidates), room)


def _settling(card: Move) -> str:
    """The entry that would finish a card played from a phone."""
    target = target_of(card) or ""
    target = f'"{target}"' if " " in target else target
    match card:
        case Ask():
            return f"ask {target} {card.evidence} yes|no|herring"
        case Accuse():
            return f"accuse {target} {card.suspect} right|wrong|blocked"
        case Foul():
            return f"foul {target} {card.colour} COUNT|blocked"
        case Cooperate():
            return "cooperate [--saw NAME=SUSPECT,...] [--blocked-by NAME]"
        case Replenish():
            return "replenish [--blocked-by NAME]"
        case _:
            return f"{type(card).__name__.lower()} {target} [blocked] [--saw SUSPECT,...]"


def notebook(
    play: Case,
    name: Annotated[
        str | None, Part("--as NAME", "Add the private answers this detective got.")
    ] = None,
    as_json: bool = False,
) -> None:
    """Show who may be protecting whom, and why."""
    viewer = None if name is None else detective(play, name)
    seen = view(play.state, viewer, by_phone=False)
    if as_json:
        notes = {
            seat.name: [
                {"rules_out": note.rules_out, "reason": str(note.reason), "private": note.private}
                for note in seat.notes
            ]
            for seat in seen.seats
        }
        more = {"version": play.version, "as": viewer, "notes": notes}
        print(json.dumps(status(play, seen) | more, ensure_ascii=False))
        return
    say([f"{viewer}'s notebook" if viewer else "Notebook: what everybody knows"])
    for seat in seen.seats:
        print()
        whose = f"{seat.name}, as the table knows you" if seat.name == viewer else seat.name
        say([f"{whose} - {seat.verdict}"])
        for note in seat.notes:
            say([f"{note.conclusion} (private)" if note.private else note.conclusion], "  ")
            say([note.reason], "      ")
    if seen.warnings:
        print()
        say(seen.warnings)
