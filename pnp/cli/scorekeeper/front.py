"""How a game appears in the terminal: its sentences, its errors and its status."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TextIO

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase
from pnp.cli.output import printable, show_json, worded
from pnp.records.game import Game
from pnp.records.rules import Event, Rules, Setup, State
from pnp.records.store import Receipt


def screen_width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Broken at spaces alone, since a hyphen may be part of a code or an id."""
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)


def say(lines: Iterable[Phrase | str], indent: str = "", stream: TextIO | None = None) -> None:
    """Print sentences, wrapped for a terminal but left whole for a program that reads them."""
    stream = stream or sys.stdout
    for line in lines:
        text = indent + printable(str(line))
        if stream.isatty():
            text = "\n".join(wrapped(text, screen_width(), indent + "  "))
        print(text, file=stream)


def complain(error: PnpError) -> None:
    """An error at a prompt, which then asks again."""
    for problem in error.problems:
        say(f"Error: {worded(problem)}".splitlines(), stream=sys.stderr)


class Front(NamedTuple, Generic[Setup, Event, State]):
    """A game's terminal module has one of these, named `FRONT`."""

    rules: Rules[Setup, Event, State]
    status: Callable[[Game[Setup, Event, State]], dict[str, Any]]
    """The public status, for `--json`."""
    draw: Callable[[Game[Setup, Event, State]], None]
    """Print the public status for people."""

    def document(self, game: Game[Setup, Event, State]) -> dict[str, Any]:
        return {**self.status(game), "version": game.version}

    def show(
        self, game: Game[Setup, Event, State], as_json: bool = False, told: Sequence[Phrase] = ()
    ) -> None:
        if as_json:
            show_json(self.document(game))
            return
        if told:
            say(told[:1])
            say(told[1:], "  ")
            print()
        self.draw(game)

    def acknowledge(self, receipt: Receipt[Setup, Event, State], as_json: bool = False) -> None:
        self.show(receipt.game, as_json, receipt.told())
