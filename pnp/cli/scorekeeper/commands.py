"""The options and commands that are the same for every game."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnp.cli.options import Json

if TYPE_CHECKING:
    from pnp.cli.scorekeeper.front import Front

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


def add_common_commands(app: typer.Typer, front: "Callable[[], Front[Any, Any, Any]]") -> None:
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
        if form is None:
            form = Format.CSV if out and out.suffix.lower() == ".csv" else Format.JSON
        export_games(front(), game, every, form, out, as_json)
