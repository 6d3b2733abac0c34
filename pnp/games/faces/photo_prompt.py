"""A turn from a photo: show what was read, and ask about the rest."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from pnp.base.errors import Advice, Option, PnpError
from pnp.base.files import place_of
from pnp.base.phrases import Refusal
from pnp.base.pictures import is_picture
from pnp.base.terminal import say
from pnp.games.faces import entries, verbs
from pnp.games.faces.events import Cards, Event
from pnp.games.faces.rules import Picks, cards_in_play
from pnp.games.faces.state import FacesPlay
from pnp.games.faces.telling import shown_picks
from pnp.games.faces.terminal import draw_cards
from pnp.games.prompt import ask, complain, words_of
from pnp.records.names import listed
from pnp.records.verbs import Part

if TYPE_CHECKING:
    from pnp.games.faces.photo import TurnReading

NOT_SCORED = "Nothing was scored."


def photo_at(line: str) -> Path | None:
    """Terminals quote a file that is dragged into them, or put backslashes before its spaces."""
    typed = line.strip("'\"")
    if not re.fullmatch(r".+\.(?:jpe?g|hei[cf]|png|webp)", typed.lower()):
        return None
    # os.path, because Path raises for the home of a user who does not exist.
    whole = os.path.expanduser(typed)  # noqa: PTH111
    unescaped = Path(re.sub(r"\\(.)", r"\1", whole))
    return unescaped if is_picture(unescaped) else Path(whole)


def photo(
    play: FacesPlay,
    file: Annotated[Path, Part("FILE", "A photo of the revealed cards.")],
    yes: Annotated[
        bool, Part("--yes", "Ask nothing: score it, or fail if a pick is in doubt.")
    ] = False,
    impression: verbs.Impression = None,
    faces: verbs.Faces = "",
) -> Callable[[FacesPlay], Event] | None:
    """Score a line-up or tiebreak turn from a photo."""
    from pnp.games.faces.photo import read_turn

    # Cards that the host has named overrule the photo.
    named, reading = entries.read_cards(play, impression, faces.split(",")), read_turn(file, play)
    cards = cards_in_play(replace(play.state, cards=reading.cards), named)
    _show(reading, cards, play)
    doubts = _doubts(reading, play)
    if yes and doubts:
        advice = Advice(
            f"{' '.join(doubts.values())} {NOT_SCORED} Take another photo, or leave out ",
            Option("yes"),
            " to be asked.",
        )
        raise PnpError(advice, place_of(file), kind="unclear-photo")
    picks = dict(reading.picks) if yes else _agreed_picks(play, reading.picks, doubts)
    if picks is None:
        say([NOT_SCORED])
        return None
    print()
    return lambda now: entries.turn(now, picks, cards)


def _show(reading: "TurnReading", cards: Cards, play: FacesPlay) -> None:
    say([f"In the photo: {shown_picks(reading.picks) or 'no picks'}."])
    if voted := [
        name for name in play.state.ballots if name not in {**reading.picks, **reading.doubled}
    ]:
        say([f"Voted by phone: {listed(voted)}."], "  ")
    draw_cards(play, cards)
    say(reading.remarks, "  ")


def _doubts(reading: "TurnReading", play: FacesPlay) -> dict[str, str]:
    doubts = {name: f"No card of {name}'s can be read." for name in reading.missing}
    for name, numbers in reading.doubled.items():
        doubts[name] = f"{name} shows several cards: {listed(map(str, numbers))}."
    return {name: doubts[name] for name in play.state.names if name in doubts}


def _agreed_picks(play: FacesPlay, read: Picks, doubts: dict[str, str]) -> Picks | None:
    picks = dict(read)
    while True:
        name = next((name for name in doubts if name not in picks), None)
        if name:
            say([doubts[name]])
            answer = ask(f"Pick of {name} (1-6, - to abstain, or no to stop)> ")
        else:
            answer = ask("Score it? (Enter for yes, no, or a change such as NAME=3)> ")
        if answer.lower() in ("n", "no", "quit"):
            return None
        if not name and answer.lower() in ("", "y", "yes"):
            return picks
        try:
            words = [f"{name}={answer}"] if name else words_of(answer, play.state.names)
            picks |= entries.checked_picks(play, words)
        except Refusal as refusal:
            complain(refusal)
            continue
        if picks.keys() >= doubts.keys():
            in_order = {name: picks[name] for name in play.state.names if name in picks}
            say([f"Picks: {shown_picks(in_order)}."])
