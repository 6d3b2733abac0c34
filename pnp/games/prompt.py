"""The prompt that runs a whole evening: one short line for each entry."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.base.terminal import printable, say, show_table
from pnp.records.cards import KeptDeck
from pnp.records.game import Action, AnyPlay, Event, Game, Play, Setup, State
from pnp.records.names import listed, new_names, parted, unaccented
from pnp.records.store import Guard, NoSuchGame, Records, Stale
from pnp.records.verbs import Verb

_COMMON_HELP = (
    ("undo, redo", "take back an entry, or bring it back"),
    ("status, log", "show the game, or all its entries"),
    ("new", "start another game"),
    ("quit", "stop for now; every entry is already saved"),
)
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


def takes_colour() -> bool:
    modern = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return modern and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def bad_entry(message: str) -> PnpError:
    return PnpError(message, kind="bad-entry")


def complain(error: PnpError) -> None:
    """An error at a prompt, which then asks again."""
    for message in error.messages:
        say(f"Error: {message}".splitlines(), stream=sys.stderr)


def show(play: AnyPlay, told: Sequence[Phrase] = ()) -> None:
    if told:
        say(told[:1])
        say(told[1:], "  ")
        print()
    play.game.draw(play)


def when(at: str) -> str:
    return at[:16].replace("T", " ")


def show_log(play: AnyPlay) -> None:
    players = listed(play.game.summary(play.game.start(play.setup)).players)
    say([f"Game {play.id}, started {when(play.started)} by {players}."])
    standing = {line.version for line in play.standing}
    for line in play.log:
        first, *rest = play.tell(line).lines
        undone = line.action == "enter" and line.version not in standing
        say([f"{line.at[11:16]}  {'(undone) ' if undone else ''}{first}"])
        say(() if undone else rest, " " * 9)


def _usage(verb: Verb) -> str:
    parts = (f"[{s.part.usage[2:]}]" if s.flag else s.part.usage for s in verb.slots)
    return " ".join([verb.name, *parts])


def _bound(verb: Verb, words: list[str]) -> dict[str, str]:
    """A verb's parts from the words after it. The last part takes any words to spare."""
    given = {}
    for slot in verb.slots:
        marks = [at for at, word in enumerate(words) if word.lower().lstrip("-") == slot.name]
        if slot.flag and marks and marks[0]:
            given[slot.name], words = " ".join(words[marks[0] + 1 :]), words[: marks[0]]
    names = [slot.name for slot in verb.slots if not slot.flag]
    if len(words) < len(names) or (words and not names):
        raise bad_entry(f'"{verb.name}" is typed like this: {_usage(verb)}')
    words = [*words[: len(names) - 1], " ".join(words[len(names) - 1 :])]
    return given | dict(zip(names, words, strict=False))


class Prompt(Generic[Setup, Event, State]):
    """It takes the verbs that have a button. A game's own kind may take more, in `hear`."""

    help: Sequence[tuple[str, str]] = ()
    """Examples of what `hear` takes, each with its meaning."""
    names_wanted = "Give the names in seat order."
    play: Play[Setup, Event, State]
    """As it was last shown. An entry is refused if the game has changed elsewhere since."""

    def __init__(
        self, game: Game[Setup, Event, State], deck: Callable[[], KeptDeck], **options: Any
    ) -> None:
        self.game, self.deck, self.options = game, deck, options
        self.records = Records()

    def ask_options(self, names: tuple[str, ...], last: Setup | None) -> dict[str, Any]:
        """Those of a new game. `last` is the game before it, unless this is the evening's first."""
        return self.options

    def question(self) -> str:
        return "> "

    def hear(self, line: str) -> None:
        """Act on a line that is no common command, usually by calling `enter`."""
        if not self.hear_verb(line):
            raise bad_entry('That is not an entry. Type "help" to see what is.')

    def forget(self) -> bool:
        """Drop a half-made entry, if there is one: that is what "undo" then means."""
        return False

    def hear_verb(self, line: str) -> bool:
        first, *rest = words_of(line, self.play.summary.players)
        for verb in self.game.verbs.values():
            if verb.button and first.lower() in (verb.name, *verb.aliases):
                self.enter(partial(verb.read, **_bound(verb, rest)))
                return True
        return False

    def enter(self, entry: Callable[[Play[Setup, Event, State]], Event] | Action) -> None:
        receipt = self.records.enter(self.game, self.play.id, entry, self.guard())
        self.play = receipt.play
        show(self.play, receipt.told())

    def guard(self) -> Guard:
        return Guard(version=self.play.version)

    def latest(self) -> Play[Setup, Event, State]:
        return self.records.play(self.game, self.play.id)

    def run(self, play_id: str | None = None, fresh: bool = False) -> None:
        """Resume the game named, or the newest if it is unfinished; else set one up."""
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
            sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  Importing it gives input() its editing keys.
        try:
            if fresh or not self._resume(play_id):
                self._begin()
            say(['Type "help" to see what you can enter.'])
            while True:
                print()
                self._answer(ask(self.question()))
        except (EOFError, KeyboardInterrupt):
            print()
        if hasattr(self, "play") and not self.play.summary.over:
            say([f"Saved. Carry on with: pnp {self.game.command} play --game {self.play.id}"])

    def _resume(self, play_id: str | None) -> bool:
        try:
            play = self.records.play(self.game, play_id)
        except NoSuchGame:
            if play_id is not None:
                raise
            return False
        if play_id is None and play.summary.over:
            return False
        if play_id is None:
            say([f'Carrying on with game {play.id}. Type "new" to start another.', ""])
        self.play = play
        show(play)
        return True

    def _ask_names(self, same: tuple[str, ...]) -> tuple[str, ...]:
        """Parted by commas, or by spaces when there is no comma."""
        say([f"Who is playing? {self.names_wanted}"])
        if same:
            say(["Or press Enter for the same table."])
        while not (line := ask("> ")):
            if same:
                return same
        if line.lower() in ("quit", "exit"):
            raise EOFError
        names = words_of(line) if parted([line]) == [line] else parted([line])
        self.game.check_table(len(names))
        return new_names(names)

    def _begin(self) -> None:
        """The evening's later games keep the deck of the one before."""
        last = self.play if hasattr(self, "play") else None
        deck = last.deck if last else self.deck()
        while True:
            try:
                names = self._ask_names(last.summary.players if last else ())
                options = self.ask_options(names, last.setup if last else None)
                self.play = self.records.start(self.game, deck, names, **options)
            except Refusal as refusal:
                complain(refusal)
            else:
                print()
                show(self.play)
                return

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
        match line.lower():
            case "quit" | "exit":
                raise EOFError
            case "help" | "?":
                verbs = [v for v in self.game.legal_moves(self.play.state).values() if v.button]
                hints = ((_usage(verb), verb.help[0].lower() + verb.help[1:-1]) for verb in verbs)
                show_table([*self.help, *hints, *_COMMON_HELP], "  ")
            case "undo" if self.forget():
                say(["Forgotten. Enter this turn again."])
            case "undo" | "redo" as action:
                self.enter("undo" if action == "undo" else "redo")
            case "status":
                self.play = self.latest()
                show(self.play)
            case "log":
                show_log(self.latest())
            case "new":
                self._begin()
            case _ if line:
                self.hear(line)
