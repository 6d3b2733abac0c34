"""`pnp case play`: a turn is one short line, and whatever the line leaves out is asked for."""

import sys
from typing import Any

from pnp.base.terminal import printable, say, show_table
from pnp.games.crime import entries
from pnp.games.crime.dictation import Dictation, Withdrawn, words_in
from pnp.games.crime.events import Event
from pnp.games.crime.setup import Setup
from pnp.games.crime.state import State
from pnp.games.crime.terminal import notebook
from pnp.games.prompt import Prompt, ask
from pnp.records.names import folded


class CrimePrompt(Prompt[Setup, Event, State]):
    help = (
        ("a card, or its code", "what was played; anything you leave out is asked for"),
        ("Ben hat yes", "an evidence question to Ben: yes, no or herring"),
        ("accuse Ben Ada", "then right, wrong or blocked"),
        ("foul Ben blue 2", "how many cards Ben discards, or blocked"),
        ("fair Ben Ada Omar", "the suspects seen in Ben's hand, or none, or blocked"),
        ("interrogate Ben", "the same, for the whole hand"),
        ("cooperate", "asks what each hand showed"),
        ("replenish", "refill the hand to five; or: replenish blocked Ben"),
        ("discard", "discard a card and draw one"),
        ("notebook [NAME]", "who may be protecting whom, and why"),
        ("cards", "list the suspects and the evidence"),
    )
    names_wanted = "Give the names in seat order, from whoever starts."

    def ask_options(self, names: tuple[str, ...], last: Setup | None) -> dict[str, Any]:
        if last:
            self.options.pop("first", None)
        private = self.options.get("private") or _wants_private(bool(last and last.private))
        return self.options | {"private": private}

    def question(self) -> str:
        return f"{self.play.state.turn_of or 'Game over'}> "

    def hear(self, line: str) -> None:
        words = words_in(self.play, line)
        verb = words[0].lower()
        if verb in ("notebook", "notes"):
            self._notebook(" ".join(word for word in words[1:] if word != "--as"))
        elif verb == "cards":
            self._cards()
        elif folded(verb) in map(folded, self.play.summary.players) or not self.hear_verb(line):
            self._turn(line, words)

    def _turn(self, line: str, words: list[str]) -> None:
        if self.play.setup.private and len(words) > 1 and entries.one_of(words[-1], ["yes", "no"]):
            _wipe(f"{self.question()}{line.rsplit(maxsplit=1)[0]} ***")
        try:
            move = Dictation(self.play, words).move()
        except Withdrawn:
            say(["Nothing was entered."])
        else:
            self.enter(lambda _: move)

    def _notebook(self, typed: str) -> None:
        play = self.latest()
        viewer = entries.detective(play, typed) if typed else None
        if not (viewer and play.setup.private and sys.stdin.isatty()):
            notebook(play, viewer)
            return
        from rich.console import Console

        ask(f"For {viewer}'s eyes only. Press Enter when the others are looking away. ")
        # The other screen leaves nothing behind to scroll back to.
        with Console().screen(hide_cursor=False):
            notebook(play, viewer)
            ask("\nPress Enter to put the notebook away. ")

    def _cards(self) -> None:
        setup = self.play.setup
        say([f"Suspects: {', '.join(card.title for card in setup.suspects)}", "Evidence:"])
        show_table([(card.id, card.text) for card in setup.evidence], "  ")


def _wants_private(usual: bool) -> bool:
    question = f"Are answers private, for the asker alone? [{'Y/n' if usual else 'y/N'}] "
    default = "yes" if usual else "no"
    while (word := entries.one_of(ask(question) or default, ["yes", "no"])) is None:
        say(["Type y or n."])
    return word == "yes"


def _wipe(replacement: str) -> None:
    """Take the line just typed off the screen, and out of reach of the up arrow."""
    if not sys.stdin.isatty():
        return
    from rich.console import Console
    from rich.control import Control
    from rich.segment import ControlType

    if readline := sys.modules.get("readline"):
        readline.clear_history()
    Console().control(Control.move_to_column(0, -1), Control((ControlType.ERASE_IN_LINE, 2)))
    print(printable(replacement))
