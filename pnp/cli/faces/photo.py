"""A turn from a photo: show what was read, ask about the rest, and score it."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import NoReturn

from msgspec.structs import replace

from pnp.base.errors import PnpError
from pnp.base.files import place_of
from pnp.base.phrases import Refusal
from pnp.cli.faces.track import FRONT
from pnp.cli.scorekeeper.front import complain, say
from pnp.cli.scorekeeper.prompt import ask, words_of
from pnp.games.faces.events import Cards
from pnp.games.faces.rules import Picks, cards_in_play, check_pick
from pnp.games.names import listed
from pnp.records.faces import entries
from pnp.records.faces.rules import RULES, FacesGame
from pnp.records.faces.telling import shown_picks
from pnp.records.store import Guard, Records
from pnp.scan.turn import TurnReading, read_turn

NOT_SCORED = "Nothing was scored."


class _Due(Exception):
    """The guard would let an entry into this game."""

    def __init__(self, game: FacesGame) -> None:
        self.game = game


def _stop_short(game: FacesGame) -> NoReturn:
    raise _Due(game)


def score_photo(
    photo: Path,
    yes: bool,
    impression: str | None,
    faces: Sequence[str],
    game_id: str | None,
    guard: Guard,
    as_json: bool,
) -> None:
    records = Records()
    try:
        # A repeated or late request is answered before the host is asked anything.
        receipt = records.enter(RULES, game_id, _stop_short, guard)
    except _Due as due:
        game = due.game
        named = entries.read_cards(game, impression, faces)
        with redirect_stdout(sys.stderr) if as_json else nullcontext():
            try:
                turn = photographed_turn(photo, game, named, yes)
            except EOFError:
                print()
                raise PnpError(f"No answer was given. {NOT_SCORED}") from None
        if turn is None:
            if as_json:
                FRONT.show(records.game(RULES, game.id), as_json)
            return
        picks, cards = turn
        guard = replace(guard, version=game.version)
        receipt = records.enter(RULES, game.id, lambda now: entries.vote(now, picks, cards), guard)
    FRONT.acknowledge(receipt, as_json)


def photographed_turn(
    photo: Path, game: FacesGame, named: Cards, yes: bool = False
) -> tuple[Picks, Cards] | None:
    """None if the host declines. Cards that the host has `named` overrule the photo."""
    try:
        reading = read_turn(photo, game)
    except Refusal:
        raise
    except PnpError as error:
        raise PnpError.of(error.problems, place_of(photo)) from None
    cards = cards_in_play(replace(game.state, cards=reading.cards), named)
    _show(reading, cards, game)
    doubts = _doubts(reading, game)
    if yes and doubts:
        advice = "Take another photo, or leave out --yes to be asked."
        raise PnpError(f"{' '.join(doubts.values())} {NOT_SCORED} {advice}", place_of(photo))
    picks = dict(reading.picks) if yes else _agreed_picks(game, reading.picks, doubts)
    if picks is None:
        say([NOT_SCORED])
        return None
    print()
    return picks, cards


def _show(reading: TurnReading, cards: Cards, game: FacesGame) -> None:
    say([f"In the photo: {shown_picks(reading.picks) or 'no picks'}."])
    if voted := [name for name in game.ballots if name not in {**reading.picks, **reading.doubled}]:
        say([f"Voted by phone: {listed(voted)}."], "  ")
    if cards.impression:
        say([f"Impression: {game.deck.label(cards.impression)}"], "  ")
    if cards.faces:
        faces = (f"{space} {game.deck.label(face)}" for space, face in cards.faces.items())
        say([f"Faces: {listed(faces)}"], "  ")
    say(reading.remarks, "  ")


def _doubts(reading: TurnReading, game: FacesGame) -> dict[str, str]:
    doubts = {name: f"No card of {name}'s can be read." for name in reading.missing}
    for name, numbers in reading.doubled.items():
        doubts[name] = f"{name} shows several cards: {listed(map(str, numbers))}."
    return {name: doubts[name] for name in game.state.names if name in doubts}


def _agreed_picks(game: FacesGame, read: Picks, doubts: dict[str, str]) -> Picks | None:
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
            words = [f"{name}={answer}"] if name else words_of(answer, game.state.names)
            picks |= _typed_picks(game, words)
        except Refusal as refusal:
            complain(refusal)
            continue
        if picks.keys() >= doubts.keys():
            in_order = {name: picks[name] for name in game.state.names if name in picks}
            say([f"Picks: {shown_picks(in_order)}."])


def _typed_picks(game: FacesGame, words: Sequence[str]) -> Picks:
    picks = entries.read_picks(game, words)
    for name, pick in picks.items():
        check_pick(game.state, name, pick)
    return picks
