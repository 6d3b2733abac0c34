"""How a game appears in the terminal, and the one way that an entry gets there."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple

from pnp.base.phrases import Phrase
from pnp.cli.output import printable, show_json
from pnp.records.game import Game
from pnp.records.rules import Event, Rules, Setup, State
from pnp.records.store import Guard, Receipt, Records


def screen_width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def say(lines: Iterable[Phrase | str], indent: str = "") -> None:
    """Print sentences, wrapped for a terminal but left whole for a program that reads them."""
    for line in lines:
        text = indent + printable(str(line))
        if sys.stdout.isatty():
            text = textwrap.fill(
                text, screen_width(), subsequent_indent=indent + "  ", break_on_hyphens=False
            )
        print(text)


class Front(NamedTuple, Generic[Setup, Event, State]):
    """A game's terminal module has one of these, named `FRONT`."""

    rules: Rules[Setup, Event, State]
    status: Callable[[Game[Setup, Event, State]], dict[str, Any]]
    """The public status, for `--json`."""
    draw: Callable[[Game[Setup, Event, State]], None]
    """Print the public status for people."""

    def show(
        self, game: Game[Setup, Event, State], as_json: bool = False, told: Sequence[Phrase] = ()
    ) -> None:
        if as_json:
            show_json({**self.status(game), "version": game.version})
            return
        if told:
            say(told[:1])
            say(told[1:], "  ")
            print()
        self.draw(game)

    def acknowledge(self, receipt: Receipt[Setup, Event, State], as_json: bool = False) -> None:
        self.show(receipt.game, as_json, receipt.told())

    def enter(
        self,
        entry: Callable[[Game[Setup, Event, State]], Event],
        game_id: str | None,
        expect_turn: int | None,
        request_id: str | None,
        as_json: bool,
    ) -> None:
        """Store an entry and print what came of it."""
        guard = Guard(request_id, expect_turn)
        self.acknowledge(Records().enter(self.rules, game_id, entry, guard), as_json)
