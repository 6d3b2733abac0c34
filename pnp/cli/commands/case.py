"""`pnp case`: keep track of a game of Face Crime."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnp.cli.options import Json
from pnp.cli.scorekeeper.commands import ExpectTurn, GameId, RequestId, add_common_commands

if TYPE_CHECKING:
    from pnp.cli.scorekeeper.front import Front

case = typer.Typer(
    no_args_is_help=True,
    help="Keep track of a game of Face Crime. Start with: pnp case play",
    epilog="A card is entered for the detective whose turn it is. Give detectives by name or the "
    "start of it, and cards by id, name or code.",
)
app = typer.Typer()
app.add_typer(case, name="case")

DeckOption = Annotated[
    str, typer.Option("--deck", metavar="DECK", help="A deck of your own for Face Crime.")
]
Private = Annotated[bool, typer.Option("--private", help="Answers are for the asker alone.")]
Target = Annotated[str, typer.Argument(metavar="TARGET", help="The detective it is played on.")]
Blocked = Annotated[
    str | None, typer.Argument(metavar="[blocked]", help="If the target played a Block.")
]
Saw = Annotated[
    list[str] | None,
    typer.Option("--saw", metavar="SUSPECT,...", help="The suspects among the cards shown."),
]


def _front() -> "Front[Any, Any, Any]":
    from pnp.cli.crime.screen import FRONT

    return FRONT


@case.command()
def play(game: GameId = None, deck: DeckOption = "face-crime", private: Private = False) -> None:
    """Run a whole game from one prompt, new or resumed."""
    from pnp.cli.crime.evening import CrimeEvening

    if game and (private or deck != "face-crime"):
        raise typer.BadParameter("--deck and --private start a new game, so leave out --game.")
    CrimeEvening(deck, private).run(game, fresh=private or deck != "face-crime")


@case.command()
def new(
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="2 to 64 detectives, in seat order.")
    ],
    first: Annotated[
        str | None,
        typer.Option("--first", metavar="NAME", help="Who starts. Default: the first named."),
    ] = None,
    private: Private = False,
    deck: DeckOption = "face-crime",
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Start a game."""
    from pnp.deck.load import load_deck
    from pnp.records.crime import open_case
    from pnp.records.store import Records

    _front().show(open_case(Records(), load_deck(deck), names, first, private, request_id), as_json)


@case.command()
def ask(
    target: Target,
    evidence: Annotated[str, typer.Argument(metavar="EVIDENCE", help="The card, such as hat.")],
    answer: Annotated[
        str | None,
        typer.Argument(
            metavar="[yes|no|herring]",
            help="In a private game, yes or no goes into the asker's notebook alone, and may be "
            "left out.",
        ),
    ] = None,
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Ask an evidence question."""
    from pnp.cli.crime import entries

    _front().enter(
        lambda now: entries.ask(now, target, evidence, answer),
        game, expect_turn, request_id, as_json,
    )  # fmt: skip


@case.command()
def accuse(
    target: Target,
    suspect: Annotated[str, typer.Argument(metavar="SUSPECT", help="The suspect named.")],
    verdict: Annotated[str, typer.Argument(metavar="right|wrong|blocked", help="How it went.")],
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Play Crime Scene to name a detective's suspect."""
    from pnp.cli.crime import entries

    _front().enter(
        lambda now: entries.accuse(now, target, suspect, verdict),
        game, expect_turn, request_id, as_json,
    )  # fmt: skip


@case.command()
def replenish(
    blocked_by: Annotated[
        str | None, typer.Option("--blocked-by", metavar="NAME", help="Who played a Block.")
    ] = None,
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Play Crime Scene to refill the hand to five."""
    from pnp.cli.crime import entries

    _front().enter(
        lambda now: entries.replenish(now, blocked_by), game, expect_turn, request_id, as_json
    )


# So that a count of -1 is told what is expected, and not taken for an option.
@case.command(context_settings={"ignore_unknown_options": True})
def foul(
    target: Target,
    colour: Annotated[str, typer.Argument(metavar="COLOUR", help="blue, green or purple.")],
    count: Annotated[
        str, typer.Argument(metavar="COUNT|blocked", help="How many cards the target discards.")
    ],
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Play Foul Play: a detective discards one colour."""
    from pnp.cli.crime import entries

    _front().enter(
        lambda now: entries.foul(now, target, colour, count), game, expect_turn, request_id, as_json
    )


@case.command()
def fair(
    target: Target,
    blocked: Blocked = None,
    saw: Saw = None,
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Play Fair Play: a detective shows their red cards."""
    from pnp.cli.crime import entries
    from pnp.games.crime.events import Fair

    _front().enter(
        lambda now: entries.reveal(Fair, now, target, blocked, saw or ()),
        game, expect_turn, request_id, as_json,
    )  # fmt: skip


@case.command()
def interrogate(
    target: Target,
    blocked: Blocked = None,
    saw: Saw = None,
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Play Interrogate: a detective shows their whole hand."""
    from pnp.cli.crime import entries
    from pnp.games.crime.events import Interrogate

    _front().enter(
        lambda now: entries.reveal(Interrogate, now, target, blocked, saw or ()),
        game, expect_turn, request_id, as_json,
    )  # fmt: skip


@case.command()
def cooperate(
    saw: Annotated[
        list[str] | None,
        typer.Option("--saw", metavar="NAME=SUSPECT,...", help="Once for each hand with suspects."),
    ] = None,
    blocked_by: Annotated[
        list[str] | None,
        typer.Option("--blocked-by", metavar="NAME", help="Once for each Block played."),
    ] = None,
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Play Full Cooperation: everyone shows their hand."""
    from pnp.cli.crime import entries

    _front().enter(
        lambda now: entries.cooperate(now, saw or (), blocked_by or ()),
        game, expect_turn, request_id, as_json,
    )  # fmt: skip


@case.command()
def discard(
    game: GameId = None,
    expect_turn: ExpectTurn = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Discard a card and draw one."""
    from pnp.games.crime.events import Discard

    _front().enter(lambda _: Discard(), game, expect_turn, request_id, as_json)


@case.command()
def notebook(
    viewer: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Add the private answers this detective got."),
    ] = None,
    game: GameId = None,
    as_json: Json = False,
) -> None:
    """Show who may be protecting whom, and why."""
    from pnp.cli.crime.entries import detective
    from pnp.cli.crime.screen import show_notebook
    from pnp.records.store import Records

    now = Records().game(_front().rules, game)
    show_notebook(now, None if viewer is None else detective(now, viewer), as_json)


add_common_commands(case, _front)
