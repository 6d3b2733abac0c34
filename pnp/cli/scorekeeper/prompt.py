"""The prompt that runs a whole evening: one short line for each entry."""

import io
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic

from pnp.base.errors import PnpError
from pnp.base.phrases import Refusal
from pnp.cli.output import printable
from pnp.cli.scorekeeper.front import Front, complain, say
from pnp.cli.scorekeeper.history import show_log
from pnp.games.names import new_names, unaccented
from pnp.records.game import Game
from pnp.records.rules import KINDS, Event, Setup, State
from pnp.records.store import Guard, NoSuchGame, Records, Stale

COMMON_HELP = """\
  undo, redo          take back an entry, or bring it back
  status, log         show the game, or all its entries
  new                 start another game
  quit                stop for now; every entry is already saved"""
_WORD = re.compile(r"""(?:"[^"]*"|(?<!\S)'[^']*'|\S)+""")


def words_of(line: str, names: Iterable[str] = ()) -> list[str]:
    """Split at spaces, but not inside quotes or inside any of `names`.

    An apostrophe, as in O'Neill, is not a quote.
    """
    found = _WORD.findall(re.sub(r" ?= ", "=", " ".join(line.split())))
    words = [re.sub(r"^'([^']*)'", r"\1", word).replace('"', "") for word in found]
    for name in sorted((unaccented(name).split() for name in names), key=len, reverse=True):
        for start in range(len(words) if len(name) > 1 else 0):
            run = words[start : start + len(name)]
            if [unaccented(word.partition("=")[0]) for word in run] == name:
                words[start : start + len(name)] = [" ".join(run)]
    return words


def ask(question: str) -> str:
    """One line from the host. Ctrl-D and Ctrl-C pass through, and end the evening."""
    answer = input(printable(question))
    if not sys.stdin.isatty():
        print(printable(answer))
    return answer.strip()


class Evening(ABC, Generic[Setup, Event, State]):
    """A game fills in `help`, `set_up`, `question` and `hear`; then call `run`."""

    help: str
    """The game's own lines, laid out like `COMMON_HELP`."""
    game: Game[Setup, Event, State]
    """As it was last shown. An entry is refused if the game has changed elsewhere since."""

    def __init__(self, front: Front[Setup, Event, State]) -> None:
        self.front = front
        self.records = Records()

    @abstractmethod
    def set_up(self) -> Game[Setup, Event, State]:
        """Ask what a new game needs and start it. After a `Refusal` it is called again."""

    @abstractmethod
    def question(self) -> str:
        """The prompt for the next line."""

    @abstractmethod
    def hear(self, line: str) -> None:
        """Act on a line that is no common command, usually by calling `enter`."""

    def forget(self) -> bool:
        """Drop a half-made entry, if there is one: that is what "undo" then means."""
        return False

    def ask_table(self, request: str, check_table: Callable[[int], None]) -> tuple[str, ...]:
        """Names parted by commas, or by spaces when there is no comma."""
        same = self.game.summary.players if hasattr(self, "game") else ()
        say([f"Who is playing? {request}"])
        if same:
            say(["Or press Enter for the same table."])
        while not (line := ask("> ")):
            if same:
                return same
        if line.lower() in ("quit", "exit"):
            raise EOFError
        names = list(filter(str.strip, line.split(","))) if "," in line else words_of(line)
        check_table(len(names))
        return new_names(names)

    def enter(self, entry: Callable[[Game[Setup, Event, State]], Event]) -> None:
        receipt = self.records.enter(self.front.rules, self.game.id, entry, self.guard())
        self.game = receipt.game
        self.front.acknowledge(receipt)

    def run(self, game_id: str | None = None, fresh: bool = False) -> None:
        """Resume the game named, or the newest if it is unfinished; else set one up."""
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
            sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  Importing it gives input() its editing keys.
        try:
            if fresh or not self._resume(game_id):
                self._begin()
            say(['Type "help" to see what you can enter.'])
            while True:
                print()
                self._answer(ask(self.question()))
        except (EOFError, KeyboardInterrupt):
            print()
        if hasattr(self, "game") and not self.game.summary.over:
            command = KINDS[self.front.rules.kind].command
            say([f"Saved. Carry on with: pnp {command} play --game {self.game.id}"])

    def guard(self) -> Guard:
        return Guard(version=self.game.version)

    def _resume(self, game_id: str | None) -> bool:
        try:
            game = self.records.game(self.front.rules, game_id)
        except NoSuchGame:
            if game_id is not None:
                raise
            return False
        if game_id is None and game.summary.over:
            return False
        if game_id is None:
            say([f'Carrying on with game {game.id}. Type "new" to start another.', ""])
        self._show(game)
        return True

    def _begin(self) -> None:
        while True:
            try:
                game = self.set_up()
            except Refusal as refusal:
                complain(refusal)
            else:
                print()
                self._show(game)
                return

    def _show(self, game: Game[Setup, Event, State]) -> None:
        self.game = game
        self.front.show(game)

    def _answer(self, line: str) -> None:
        try:
            try:
                self._obey(line)
            except Stale as stale:
                complain(stale)
                self._obey("status")
        except PnpError as error:
            complain(error)

    def _obey(self, line: str) -> None:
        rules, word = self.front.rules, line.lower()
        if word in ("quit", "exit"):
            raise EOFError
        if word in ("help", "?"):
            print(self.help, COMMON_HELP, sep="\n")
        elif word == "undo" and self.forget():
            say(["Forgotten. Enter this turn again."])
        elif word in ("undo", "redo"):
            move = self.records.undo if word == "undo" else self.records.redo
            receipt = move(rules, self.game.id, self.guard())
            self.game = receipt.game
            self.front.acknowledge(receipt)
        elif word == "status":
            self._show(self.records.game(rules, self.game.id))
        elif word == "log":
            show_log(self.front, self.records.game(rules, self.game.id))
        elif word == "new":
            self._begin()
        elif line:
            self.hear(line)
