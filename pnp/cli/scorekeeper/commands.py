"""The options and commands that are the same for every game."""

from collections.abc import Callable
from enum import StrEnum
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnp.cli.options import Json

if TYPE_CHECKING:
    from pnp.cli.scorekeeper.front import Front

Entry = Callable[..., object]
FrontImporter = Callable[[], "Front[Any, Any, Any]"]

DeckOption = Annotated[
    str | None, typer.Option("--deck", metavar="DECK", help="A deck of your own for this game.")
]
NamesToPlay = Annotated[
    list[str] | None, typer.Argument(metavar="[NAME]...", help="Start afresh with these.")
]
GameId = Annotated[
    str | None, typer.Option("--game", metavar="ID", help="Which game. Default: the newest.")
]
ExpectTurn = Annotated[
    int | None,
    typer.Option("--expect-turn", metavar="N", help="Refuse unless N turns have been played."),
]
RequestId = Annotated[
    str | None,
    typer.Option("--request-id", metavar="ID", help="A second entry with this id does nothing."),
]


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    BGSTATS = "bgstats"


def entry_commands(front: FrontImporter) -> Callable[[Entry], Callable[..., None]]:
    """A decorator that makes a command of a function which reads an entry.

    The function takes the game as it stands, then the command's own parameters, and gives the
    event to store. The command also takes the options that every entry has.
    """

    def decorate(entry: Entry) -> Callable[..., None]:
        def command(
            game: GameId = None,
            expect_turn: ExpectTurn = None,
            request_id: RequestId = None,
            as_json: Json = False,
            **typed: object,
        ) -> None:
            from pnp.records.store import Guard, Records

            guard = Guard(request_id, expect_turn)
            receipt = Records().enter(front().rules, game, lambda now: entry(now, **typed), guard)
            front().acknowledge(receipt, as_json)

        _, *own = signature(entry).parameters.values()
        *shared, _ = signature(command).parameters.values()
        command.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
        command.__name__, command.__doc__ = entry.__name__, entry.__doc__
        return command

    return decorate


def check_resuming(game: str | None, fresh: bool) -> None:
    if game and fresh:
        raise typer.BadParameter(
            "--game carries on with a game as it was set up. Leave it out to start a new one."
        )


def add_common_commands(app: typer.Typer, front: FrontImporter) -> None:
    """Give `app` status, undo, redo, log, games and export. `front` imports the game's own."""

    @app.command()
    def status(game: GameId = None, as_json: Json = False) -> None:
        """Show the game and what to do next."""
        from pnp.records.store import Records

        front().show(Records().game(front().rules, game), as_json)

    @app.command()
    def undo(
        game: GameId = None,
        expect_turn: ExpectTurn = None,
        request_id: RequestId = None,
        as_json: Json = False,
    ) -> None:
        """Take back the last entry. Repeat to go further back."""
        from pnp.records.store import Guard, Records

        receipt = Records().undo(front().rules, game, Guard(request_id, expect_turn))
        front().acknowledge(receipt, as_json)

    @app.command()
    def redo(
        game: GameId = None,
        expect_turn: ExpectTurn = None,
        request_id: RequestId = None,
        as_json: Json = False,
    ) -> None:
        """Bring back the entry that was last undone."""
        from pnp.records.store import Guard, Records

        receipt = Records().redo(front().rules, game, Guard(request_id, expect_turn))
        front().acknowledge(receipt, as_json)

    @app.command()
    def log(game: GameId = None, as_json: Json = False) -> None:
        """List every entry, undo and redo of the game."""
        from pnp.cli.scorekeeper.history import show_log
        from pnp.records.store import Records

        show_log(front(), Records().game(front().rules, game), as_json)

    @app.command()
    def games(
        every: Annotated[bool, typer.Option("--all", help="Not just the newest 20.")] = False,
        as_json: Json = False,
    ) -> None:
        """List the games, and who has won most."""
        from pnp.cli.scorekeeper.history import show_games

        show_games(front().rules.kind, every, as_json)

    @app.command()
    def export(
        form: Annotated[
            Format | None,
            typer.Option(
                "--format",
                case_sensitive=False,
                help="bgstats is a link for the BG Stats app. Default: as --out ends, else json.",
            ),
        ] = None,
        out: Annotated[
            Path | None, typer.Option("--out", metavar="FILE", help="Write here, not on screen.")
        ] = None,
        every: Annotated[bool, typer.Option("--all", help="Every game, not just one.")] = False,
        game: GameId = None,
        as_json: Json = False,
    ) -> None:
        """Write a game as JSON, as CSV, or as a link for BG Stats."""
        from pnp.cli.scorekeeper.history import export_games

        if every and game:
            raise typer.BadParameter("give either --all or --game.")
        if out and out.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise typer.BadParameter("for a spreadsheet, give --out a name that ends in .csv.")
        if form is None:
            form = Format.CSV if out and out.suffix.lower() == ".csv" else Format.JSON
        export_games(front(), game, every, form, out, as_json)
