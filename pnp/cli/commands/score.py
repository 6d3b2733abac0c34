"""`pnp score`: keep the score of a game of Faces."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pnp.cli.options import Json, Language
from pnp.cli.scorekeeper.commands import (
    DeckOption,
    ExpectTurn,
    GameId,
    NamesToPlay,
    RequestId,
    add_common_commands,
    check_resuming,
    entry_commands,
)
from pnp.games.faces import TRACK

if TYPE_CHECKING:
    from pnp.cli.scorekeeper.front import Front
    from pnp.games.faces.events import Event, Setup
    from pnp.games.faces.state import State
    from pnp.records.faces.rules import FacesGame

app = typer.Typer()
score = typer.Typer(
    no_args_is_help=True, help="Keep the score of Faces. Start with: pnp score play"
)
app.add_typer(score, name="score")

Name = Annotated[str, typer.Argument(metavar="NAME", help="A player, or the start of their name.")]
Picks = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PICK...",
        help="1-6 in seat order, NAME=3, or a choice card's code; - abstains. With named picks, "
        "leave out anyone who has voted by phone.",
    ),
]
Impression = Annotated[
    str | None, typer.Option("--impression", metavar="CARD", help="The impression that was read.")
]
Faces = Annotated[
    str,
    typer.Option(
        "--faces",
        metavar="CARD,...",
        help="All six faces in order, or just the new ones, or SPACE=CARD. "
        "In a card-in-hand turn, the chosen face first.",
    ),
]
Track = Annotated[int, typer.Option("--track", metavar="N", help="The Finish space.")]
First = Annotated[
    str | None, typer.Option("--first", metavar="NAME", help="The first judge. Default: by lot.")
]
EqualTurns = Annotated[
    bool, typer.Option("--equal-turns", help="Play on until all have judged equally often.")
]
JudgeTwice = Annotated[
    bool, typer.Option("--judge-twice", help="Three players judge twice with cards in hand.")
]


def _front() -> "Front[Setup, Event, State]":
    from pnp.cli.faces.track import FRONT

    return FRONT


entry = entry_commands(_front)


@score.command()
def play(
    names: NamesToPlay = None,
    track: Track = TRACK,
    first: First = None,
    deck: DeckOption = None,
    language: Language = None,
    equal_turns: EqualTurns = False,
    judge_twice: JudgeTwice = False,
    game: GameId = None,
) -> None:
    """Run a whole evening from one prompt.

    It carries on with an unfinished game, or sets up a new one.
    """
    from pnp.cli.faces.evening import FacesEvening
    from pnp.records.faces.opening import Opening

    opening = Opening(deck, language, track, equal_turns, judge_twice)
    fresh = bool(names or first) or opening != Opening()
    check_resuming(game, fresh)
    if names:
        FacesEvening(opening).run(opening.start(names, first).id)
    elif fresh:
        opening.checked_deck()
        FacesEvening(opening, first).run(fresh=True)
    else:
        FacesEvening(opening).run(game)


@score.command()
def new(
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="3 to 8 players, clockwise.")
    ],
    track: Track = TRACK,
    first: First = None,
    deck: DeckOption = None,
    language: Language = None,
    equal_turns: EqualTurns = False,
    judge_twice: JudgeTwice = False,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Start a game."""
    from pnp.records.faces.opening import Opening

    opening = Opening(deck, language, track, equal_turns, judge_twice)
    _front().show(opening.start(names, first, request_id), as_json)


@score.command()
@entry
def lineup(
    now: "FacesGame", picks: Picks = None, impression: Impression = None, faces: Faces = ""
) -> "Event":
    """Score a line-up turn from everyone's picks."""
    from pnp.records.faces import entries

    return entries.lineup(now, picks or (), impression, faces.split(","))


@score.command()
@entry
def hand(now: "FacesGame", name: Name, impression: Impression = None, faces: Faces = "") -> "Event":
    """Score a card-in-hand turn: whose face the judge chose."""
    from pnp.records.faces import entries

    return entries.hand(now, name, impression, faces.split(","))


@score.command()
@entry
def tiebreak(
    now: "FacesGame", picks: Picks = None, impression: Impression = None, faces: Faces = ""
) -> "Event":
    """Score a round of the tiebreak from everyone's votes."""
    from pnp.records.faces import entries

    return entries.tiebreak(now, picks or (), impression, faces.split(","))


@score.command()
def photo(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A photo of the revealed cards.")],
    yes: Annotated[
        bool, typer.Option("--yes", help="Ask nothing: score it, or fail if a pick is in doubt.")
    ] = False,
    impression: Impression = None,
    faces: Faces = "",
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Score a line-up or tiebreak turn from a photo."""
    from pnp.cli.faces.photo import score_photo
    from pnp.records.store import Guard

    guard = Guard(request_id, expect_turn)
    score_photo(file, yes, impression, faces.split(","), game, guard, as_json)


@score.command()
@entry
def share(now: "FacesGame") -> "Event":
    """End a tiebreak by sharing the win."""
    from pnp.games.faces.events import Share

    return Share()


@score.command()
@entry
def join(
    now: "FacesGame",
    name: Annotated[str, typer.Argument(metavar="NAME")],
    after: Annotated[
        str | None,
        typer.Option("--after", metavar="NAME", help="Whom they follow. Default: the last seat."),
    ] = None,
) -> "Event":
    """Seat a newcomer, level with the last pawn."""
    from pnp.records.faces import entries

    return entries.join(now, name, after)


@score.command()
@entry
def leave(now: "FacesGame", name: Name) -> "Event":
    """Take a player out of the game."""
    from pnp.records.faces import entries

    return entries.leave(now, name)


# Otherwise a negative space would be taken for an option.
@score.command(context_settings={"ignore_unknown_options": True})
@entry
def move(
    now: "FacesGame",
    name: Name,
    space: Annotated[str, typer.Argument(metavar="SPACE", help="Where it belongs; Start is 0.")],
) -> "Event":
    """Correct a pawn by hand."""
    from pnp.records.faces import entries

    return entries.move(now, name, space)


@score.command("color", hidden=True)
@score.command()
@entry
def colour(
    now: "FacesGame",
    name: Name,
    colour: Annotated[str, typer.Argument(metavar="COLOUR", help="Such as green, 3 or triangle.")],
) -> "Event":
    """Give a player a colour. Whoever had it gets their old one."""
    from pnp.records.faces import entries

    return entries.colour(now, name, colour)


add_common_commands(score, _front)
