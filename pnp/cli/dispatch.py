"""Finds the subcommand, runs it, and turns bad input into a message."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from pnp import __version__
from pnp.base.errors import CONTRADICTION, PnpError
from pnp.cli.output import show_errors
from pnp.games import GAMES, game_of

COMMANDS = (
    "studio", "build", "check", "preview", "cards", "new", "crop", "calibrate", "export",
    "locale", "scan", "serve",
)  # fmt: skip


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"pnp {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Print card games at home and keep their score. Start with: pnp studio, or pnp build"""


def make_app(only: str | None = None, verb: str = "") -> typer.Typer:
    """With `only` the command that is wanted, no other is imported."""
    app = typer.Typer(
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        # Help drawn by rich takes longer than most commands do.
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    games = {listing.command: kind for kind, listing in GAMES.items()}
    for name in [only] if only in (*COMMANDS, *games) else (*COMMANDS, *games):
        if name in COMMANDS:
            app.add_typer(import_module(f"pnp.cli.commands.{name}").app)
            continue
        group = typer.Typer()
        if only in (None, name):
            group = import_module("pnp.cli.game_commands").game_app(game_of(games[name]), verb)
        about = f"Keep the score of {GAMES[games[name]].title}. Start with: pnp {name} play"
        app.add_typer(group, name=name, help=about, no_args_is_help=True)
    return app


def run_command(arguments: Sequence[str]) -> int:
    try:
        words = [each for each in arguments if each != "--"] or [""]
        make_app(*words[:2])(list(arguments), prog_name="pnp")
    except SystemExit as ended:
        return int(ended.code or 0)
    except PnpError as error:
        show_errors(error.problems)
        return 2 if error.problems[0].kind == CONTRADICTION else 1
    except OSError as error:
        show_errors([f"{error.filename or 'pnp'}: {error.strerror or error}."])
    except MemoryError:
        show_errors(["There is not enough memory. Close other programs, or do less at once."])
    except Exception as error:
        if os.environ.get("PNP_DEBUG"):
            raise
        show_errors(
            [f"This is a fault in pnp ({error!r}). Set PNP_DEBUG=1 for the details to report."]
        )
    return 1
