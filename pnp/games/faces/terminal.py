"""The track with its pawns, and what to do next, drawn in text that needs no colour."""

import re

from pnp.base.terminal import drawable, fitted, printable, say, screen_width, width_of
from pnp.games.faces.events import Cards
from pnp.games.faces.state import FacesPlay
from pnp.games.faces.view import SeatView, View, view
from pnp.games.prompt import takes_colour

_SYMBOLS = {
    "circle": "●", "square": "■", "triangle": "▲", "star": "★",
    "heart": "♥", "diamond": "◆", "moon": "☾", "cross": "✚",
}  # fmt: skip
_LONGEST_NAME, _LONGEST_COLOUR = 14, 8
_ROOM_FOR_NOTES = 15


def _tinted(text: str, colour: str) -> str:
    if not (takes_colour() and re.fullmatch("#[0-9a-fA-F]{6}", colour)):
        return text
    red, green, blue = (round(part / 51) for part in bytes.fromhex(colour[1:]))
    if red == green == blue:
        # Black or white would vanish on one background or the other.
        return text
    return f"\x1b[38;5;{16 + 36 * red + 6 * green + blue}m{text}\x1b[0m"


def _lane(seat: SeatView, track: int, length: int) -> str:
    """`length` columns from Start, then one for Finish."""
    at = min(seat.position, track) * length // track
    pawn = _SYMBOLS.get(seat.pawn.symbol, str(seat.pawn.number))
    ahead = "".join(
        "·" if length <= track or column % (length // track) == 0 else " "
        for column in range(at + 1, length)
    )
    return _tinted("━" * at + pawn, seat.pawn.colour) + (f"{ahead}│" if at < length else "")


def _note(seat: SeatView, seen: View) -> str:
    roles = {
        "winner": seat.name in seen.winners,
        "tied": seat.name in seen.tied,
        "JUDGE": seat.name == seen.judge,
        "voted": seat.voted,
    }
    moved = f"{seat.moved:+}" if seat.moved else ""
    return " ".join([f"{seat.position:3} {moved:3}", *(role for role in roles if roles[role])])


def track_lines(seen: View, width: int) -> list[str]:
    over = seen.phase == "over"
    seats = sorted(seen.seats, key=lambda seat: seat.rank) if over else seen.seats
    names = min(max(width_of(seat.name) for seat in seats), _LONGEST_NAME)
    colours = min(max(width_of(str(seat.pawn.name)) for seat in seats), _LONGEST_COLOUR)
    margin = 3 + names + 2 + colours + 1
    room = max(width - margin - _ROOM_FOR_NOTES - 2, 5)
    length = seen.track * min(room // seen.track, 4) or room
    finish = f"Finish {seen.track}"
    ruler = "Start" + finish.rjust(length - 4) if length > len(finish) + 4 else finish
    lines = [("Rank" if over else "").ljust(margin) + ruler]
    for seat in seats:
        rank = f"{seat.rank}." if over else ""
        label = f"{rank:3}{fitted(seat.name, names)}  {fitted(str(seat.pawn.name), colours)} "
        lane = _lane(seat, seen.track, length)
        lines.append(f"{printable(label)}{lane}{_note(seat, seen)}".rstrip())
    return lines


def draw(play: FacesPlay) -> None:
    seen = view(play)
    print(drawable("\n".join(track_lines(seen, screen_width()))), end="\n\n")
    if seen.phase == "over":
        say([f"Game {play.id} is over. {seen.heading}"])
        say(seen.alike, "  ")
        return
    judges = f" {seen.judge} judges, then {seen.next_judge}." if seen.judge else ""
    say([f"Game {play.id}, turn {seen.turn + 1}. {seen.heading}.{judges}"])
    say(seen.steps, "  ")
    draw_cards(play, play.state.cards)


def draw_cards(play: FacesPlay, cards: Cards) -> None:
    if cards.impression:
        say([f"Impression: {play.deck.label(cards.impression)}"], "  ")
    if faces := [f"{space} {play.deck.label(face)}" for space, face in cards.faces.items()]:
        say([f"Faces: {', '.join(faces)}"], "  ")
