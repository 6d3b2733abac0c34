"""`pnp case play`: a turn is one short line, and whatever the line leaves out is asked for."""

import sys
from getpass import getpass

from msgspec.structs import replace
from rich.console import Console
from rich.control import Control
from rich.segment import ControlType

from pnp.cli.crime import entries
from pnp.cli.crime.opening import Opening
from pnp.cli.crime.screen import FRONT, show_notebook
from pnp.cli.crime.turns import Dictation, Withdrawn, words_in
from pnp.cli.output import printable
from pnp.cli.scorekeeper.columns import show_table
from pnp.cli.scorekeeper.front import say
from pnp.cli.scorekeeper.prompt import Evening, ask
from pnp.games.crime.events import Entry
from pnp.games.crime.rules import check_table
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import State
from pnp.records.crime import RULES, Case, open_case

HELP = """\
Type what was played, or scan the card. Anything you leave out is asked for.
  Ben hat yes         an evidence question to Ben: yes, no or herring
  accuse Ben Ada      then right, wrong or blocked
  foul Ben blue 2     how many cards Ben discards, or blocked
  fair Ben Ada Omar   the suspects seen in Ben's hand, or none, or blocked
  interrogate Ben     the same, for the whole hand
  cooperate           asks what each hand showed
  replenish           refill the hand to five; or: replenish blocked Ben
  discard             discard a card and draw one
  notebook [NAME]     who may be protecting whom, and why
  cards               list the suspects and the evidence"""


class CrimeEvening(Evening[Setup, Entry, State]):
    help = HELP

    def __init__(self, opening: Opening) -> None:
        super().__init__(FRONT)
        self._opening = opening

    def set_up(self) -> Case:
        """The evening's later games keep the deck of the one before."""
        opening = self._opening
        deck = None if hasattr(self, "game") else opening.loaded_deck()
        names = self.ask_table("Give the names in seat order, from whoever starts.", check_table)
        private = opening.private or _agrees("Are answers private, for the asker alone? [y/N] ")
        if deck:
            self._opening = opening._replace(first=None)
            return open_case(self.records, deck, names, opening.first, private)
        setup = replace(self.game.setup, names=names, first=names[0], private=private)
        return self.records.start(RULES, setup, self.game.deck)

    def question(self) -> str:
        return f"{self.game.state.turn_of or 'Game over'}> "

    def hear(self, line: str) -> None:
        words = words_in(self.game, line)
        verb = words[0].lower()
        if verb in ("notebook", "notes"):
            self._notebook(" ".join(word for word in words[1:] if word != "--as"))
        elif verb == "cards":
            self._cards()
        else:
            self._turn(line, words)

    def _turn(self, line: str, words: list[str]) -> None:
        if self.game.setup.private and len(words) > 1 and _tells_an_answer(words):
            _wipe(f"{self.question()}{line.rsplit(maxsplit=1)[0]} ***")
        try:
            move = Dictation(self.game, words, ask, _ask_unseen).move()
        except Withdrawn:
            say(["Nothing was entered."])
        else:
            self.enter(lambda _: move)

    def _notebook(self, typed: str) -> None:
        game = self.records.game(self.front.rules, self.game.id)
        viewer = entries.detective(game, typed) if typed else None
        if not (viewer and game.setup.private and sys.stdin.isatty()):
            show_notebook(game, viewer)
            return
        ask(f"For {viewer}'s eyes only. Press Enter when the others are looking away. ")
        # The other screen leaves nothing behind to scroll back to.
        with Console().screen(hide_cursor=False):
            show_notebook(game, viewer)
            ask("\nPress Enter to put the notebook away. ")

    def _cards(self) -> None:
        setup = self.game.setup
        say([f"Suspects: {', '.join(card.title for card in setup.suspects)}", "Evidence:"])
        show_table([(card.id, card.text) for card in setup.evidence], "  ")


def _agrees(question: str) -> bool:
    while (word := entries.one_of(ask(question) or "no", ["yes", "no"])) is None:
        say(["Type y or n."])
    return word == "yes"


def _tells_an_answer(words: list[str]) -> bool:
    return entries.one_of(words[-1], ["yes", "no"]) is not None


def _ask_unseen(question: str) -> str:
    """A script's next line is its next turn, so only a person is asked."""
    return getpass(printable(question)).strip() if sys.stdin.isatty() else ""


def _wipe(replacement: str) -> None:
    """Take the line just typed off the screen, and out of reach of the up arrow."""
    if not sys.stdin.isatty():
        return
    if readline := sys.modules.get("readline"):
        readline.clear_history()
    Console().control(Control.move_to_column(0, -1), Control((ControlType.ERASE_IN_LINE, 2)))
    print(printable(replacement))
