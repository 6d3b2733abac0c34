"""`pnp case`: keep track of a game of Face Crime."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnp.cli.options import Json, Language
from pnp.cli.scorekeeper.commands import (
    DeckOption,
    GameId,
    NamesToPlay,
    RequestId,
    add_common_commands,
    check_resuming,
    entry_commands,
)

if TYPE_CHECKING:
    from pnp.cli.scorekeeper.front import Front
    from pnp.games.crime.events import Move
    from pnp.records.crime import Case

case = typer.Typer(
    no_args_is_help=True,
    help="Keep track of a game of Face Crime. Start with: pnp case play",
    epilog="A card is entered for the detective whose turn it is. Give detectives by name or the "
    "start of it, and cards by id, name or code.",
)
app = typer.Typer()
app.add_typer(case, name="case")

First = Annotated[
    str | None,
    typer.Option("--first", metavar="NAME", help="Who starts. Default: the first named."),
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


entry = entry_commands(_front)


@case.command()
def play(
    names: NamesToPlay = None,
    first: First = None,
    private: Private = False,
    deck: DeckOption = None,
    language: Language = None,
    game: GameId = None,
) -> None:
    """Run a whole evening from one prompt.

    It carries on with an unfinished game, or sets up a new one.
    """
    from pnp.cli.crime.evening import CrimeEvening
    from pnp.cli.crime.opening import Opening

    opening = Opening(deck, language, private, first)
    fresh = opening != Opening()
    check_resuming(game, fresh or bool(names))
    if names:
        CrimeEvening(opening).run(opening.start(names).id)
    else:
        CrimeEvening(opening).run(game, fresh)


@case.command()
def new(
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="2 to 64 detectives, in seat order.")
    ],
    first: First = None,
    private: Private = False,
    deck: DeckOption = None,
    language: Language = None,
    request_id: RequestId = None,
    as_json: Json = False,
) -> None:
    """Start a game."""
    from pnp.cli.crime.opening import Opening

    _front().show(Opening(deck, language, private, first).start(names, request_id), as_json)


@case.command()
@entry
def ask(
    now: "Case",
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
) -> "Move":
    """Ask an evidence question."""
    from pnp.cli.crime import entries

    return entries.ask(now, target, evidence, answer)


@case.command()
@entry
def accuse(
    now: "Case",
    target: Target,
    suspect: Annotated[str, typer.Argument(metavar="SUSPECT", help="The suspect named.")],
    verdict: Annotated[str, typer.Argument(metavar="right|wrong|blocked", help="How it went.")],
) -> "Move":
    """Play Crime Scene to name a detective's suspect."""
    from pnp.cli.crime import entries

    return entries.accuse(now, target, suspect, verdict)


@case.command()
@entry
def replenish(
    now: "Case",
    blocked_by: Annotated[
        str | None, typer.Option("--blocked-by", metavar="NAME", help="Who played a Block.")
    ] = None,
) -> "Move":
    """Play Crime Scene to refill the hand to five."""
    from pnp.cli.crime import entries

    return entries.replenish(now, blocked_by)


# So that a count of -1 is told what is expected, and not taken for an option.
@case.command(context_settings={"ignore_unknown_options": True})
@entry
def foul(
    now: "Case",
    target: Target,
    colour: Annotated[str, typer.Argument(metavar="COLOUR", help="blue, green or purple.")],
    count: Annotated[
        str, typer.Argument(metavar="COUNT|blocked", help="How many cards the target discards.")
    ],
) -> "Move":
    """Play Foul Play: a detective discards one colour."""
    from pnp.cli.crime import entries

    return entries.foul(now, target, colour, count)


@case.command()
@entry
def fair(now: "Case", target: Target, blocked: Blocked = None, saw: Saw = None) -> "Move":
    """Play Fair Play: a detective shows their red cards."""
    from pnp.cli.crime import entries
    from pnp.games.crime.events import Fair

    return entries.reveal(Fair, now, target, blocked, saw or ())


@case.command()
@entry
def interrogate(now: "Case", target: Target, blocked: Blocked = None, saw: Saw = None) -> "Move":
    """Play Interrogate: a detective shows their whole hand."""
    from pnp.cli.crime import entries
    from pnp.games.crime.events import Interrogate

    return entries.reveal(Interrogate, now, target, blocked, saw or ())


@case.command()
@entry
def cooperate(
    now: "Case",
    saw: Annotated[
        list[str] | None,
        typer.Option("--saw", metavar="NAME=SUSPECT,...", help="Once for each hand with suspects."),
    ] = None,
    blocked_by: Annotated[
        list[str] | None,
        typer.Option("--blocked-by", metavar="NAME", help="Once for each Block played."),
    ] = None,
) -> "Move":
    """Play Full Cooperation: everyone shows their hand."""
    from pnp.cli.crime import entries

    return entries.cooperate(now, saw or (), blocked_by or ())


@case.command()
@entry
def discard(now: "Case") -> "Move":
    """Discard a card and draw one."""
    from pnp.games.crime.events import Discard

    return Discard()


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
