"""One turn at the prompt: read it from the words typed, and ask for the parts that are missing."""

import sys
from collections.abc import Callable
from contextlib import suppress
from getpass import getpass
from typing import TypeVar

from pnp.base.errors import PnpError
from pnp.base.terminal import printable
from pnp.deck.codes import looks_like_code
from pnp.games.crime import entries, verbs
from pnp.games.crime.checks import check_card
from pnp.games.crime.entries import find_evidence, find_suspect
from pnp.games.crime.events import Cooperate, Discard, Fair, Foul, Interrogate, Move
from pnp.games.crime.state import Case
from pnp.games.prompt import ask, bad_entry, complain, words_of
from pnp.records.names import matches

Part = TypeVar("Part")

VERBS = ("ask", "accuse", "foul", "fair", "interrogate", "cooperate", "replenish", "discard")
_VERB_OF_ACTION = {
    "fair-play": "fair",
    "foul-play": "foul",
    "interrogate": "interrogate",
    "full-cooperation": "cooperate",
}
_NOTHING = ("none", "nobody", "nothing", "no", "0", "-")
_SECOND_THOUGHTS = ("", "undo", "cancel", "quit")


class Withdrawn(Exception):
    """The host answered a question with an empty line, or asked to stop."""


def words_in(play: Case, line: str) -> list[str]:
    """The name of a detective or a card is one word, whatever spaces it has."""
    labels = (card.label for card in play.deck.cards)
    return words_of(line, [*play.state.setup.names, "red herring", *labels])


def _ask_unseen(question: str) -> str:
    """A script's next line is its next turn, so only a person is asked."""
    return getpass(printable(question)).strip() if sys.stdin.isatty() else ""


class Dictation:
    def __init__(self, play: Case, words: list[str]) -> None:
        self.play = play
        self.words = [word for word in words if word.lower() not in ("saw", "--saw")] or words
        self.evidence: str | None = None

    def move(self) -> Move:
        self.play.state.player()
        readers: dict[str, Callable[[], Move]] = {
            "ask": self._question,
            "accuse": self._accusation,
            "foul": self._foul,
            "fair": lambda: self._reveal(Fair),
            "interrogate": lambda: self._reveal(Interrogate),
            "cooperate": self._cooperation,
            "replenish": self._refill,
            "discard": Discard,
        }
        move = readers[self._verb()]()
        if self.words:
            raise bad_entry('That is more than this move takes. Type "help" for examples.')
        return move

    def _verb(self) -> str:
        first = self.words[0]
        if first.lower() not in VERBS and matches(first, self.play.state.setup.names):
            return "ask"
        self.words = self.words[1:]
        if verb := _as_verb(first, VERBS):
            return verb
        with suppress(PnpError):
            self.evidence = find_evidence(self.play, first)
            return "ask"
        return self._verb_of_card(first)

    def _verb_of_card(self, typed: str) -> str:
        deck = self.play.deck
        cards = deck.cards_of("suspects", "actions")
        # One action comes with several backs, and is played the same way with each.
        if len(labels := set(matches(typed, [card.label for card in cards]))) == 1:
            typed = next(card.id for card in cards if card.label in labels)
        try:
            card = deck.find(typed, cards)
        except PnpError:
            if looks_like_code(typed) and not typed.isalpha():
                raise
            raise bad_entry(
                f'"{typed}" is not a move, a detective or one card. Type "help" for examples.'
            ) from None
        if card.set == "suspects":
            raise bad_entry('A suspect in hand can only be discarded. Type "discard" for that.')
        action = deck.value(card, "action")
        if action == "crime-scene":
            return self._next("To accuse, or to replenish? ", _use_of_crime_scene)
        if action not in _VERB_OF_ACTION:
            raise bad_entry("That card answers another. Enter the card that it answers first.")
        return _VERB_OF_ACTION[action]

    def _asked(self, question: str, read: Callable[[str], Part]) -> Part:
        """A slip is asked about again, so that the replies before it are not lost."""
        while (reply := ask(f"  {question}")).lower() not in _SECOND_THOUGHTS:
            try:
                return read(reply)
            except PnpError as error:
                complain(error)
        raise Withdrawn

    def _next(self, question: str, read: Callable[[str], Part]) -> Part:
        return read(self.words.pop(0)) if self.words else self._asked(question, read)

    def _rest(self) -> list[str]:
        rest, self.words = self.words, []
        return rest

    def _card_then(
        self, question: str, find: Callable[[Case, str], str], outcomes: tuple[str, ...]
    ) -> str:
        """A card, which may be named in several words, leaving the outcome that follows it."""
        rest = self._rest()
        if not rest:
            return self._asked(question, lambda typed: find(self.play, typed))
        if len(rest) > 1:
            if not entries.one_of(rest[-1], outcomes):
                with suppress(PnpError):
                    return find(self.play, " ".join(rest))
            self.words = [rest.pop()]
        return find(self.play, " ".join(rest))

    def _detective(self, typed: str) -> str:
        return entries.detective(self.play, typed)

    def _target(self) -> str:
        """With one opponent left there is no need to name them."""
        state = self.play.state
        others = [name for name in state.standing if name != state.turn_of]
        if len(others) == 1 and not (self.words and matches(self.words[0], state.setup.names)):
            return others[0]

        def read(typed: str) -> str:
            name = self._detective(typed)
            check_card(state, Fair(name))
            return name

        return self._next("On which detective? ", read)

    def _answer_typed(self) -> list[str]:
        """Set aside first, so that no error about a name or a card quotes a private answer."""
        last = self.words[-1].lower() if self.words else ""
        spelt = last in ("yes", "no") and (self.evidence or len(self.words) > 1)
        initial = (
            last in ("y", "n") and self.evidence and not matches(last, self.play.state.setup.names)
        )
        return [self.words.pop()] if spelt or initial else []

    def _question(self) -> Move:
        answer, target = self._answer_typed(), self._target()
        evidence = self.evidence or self._card_then(
            "Which evidence? ", find_evidence, (*entries.ANSWERS, "blocked")
        )
        self.words += answer
        question = f"{target}: {self.play.setup.question(evidence).text}"

        def read(typed: str) -> Move:
            return verbs.ask(self.play, target, evidence, typed.split())

        if self.words or not self.play.setup.private:
            return self._next(f"{question} [yes/no/herring] ", read)
        choices = "Yes, no or herring (unseen), or Enter to note nothing"
        return read(_ask_unseen(f"  {question}\n  {choices}: "))

    def _accusation(self) -> Move:
        target = self._target()
        suspect = self._card_then("Which suspect? ", find_suspect, entries.VERDICTS)
        title = self.play.setup.suspect(suspect).title
        return self._next(
            f"{target} protects {title}: right, wrong or blocked? ",
            lambda verdict: verbs.accuse(self.play, target, suspect, verdict),
        )

    def _foul(self) -> Move:
        target = self._target()

        def read(typed: str) -> str:
            colour = entries.colour(typed)
            check_card(self.play.state, Foul(target, colour))
            return colour

        colour = self._next("Blue, green or purple? ", read)
        return self._next(
            f"How many {colour} cards does {target} discard? [number/blocked] ",
            lambda n: verbs.foul(self.play, target, colour, "0" if n.lower() in _NOTHING else n),
        )

    def _hand(self, name: str, words: list[str]) -> tuple[str, ...] | None:
        """The suspects that a hand showed, or None if its detective blocked."""
        if not words:
            question = f"Suspects in {name}'s hand? [names/none/blocked] "
            return self._asked(question, lambda line: self._hand(name, words_in(self.play, line)))
        if len(words) == 1 and entries.says_blocked(words[0]):
            return None
        if len(words) == 1 and words[0].lower() in _NOTHING:
            return ()
        return entries.suspects(self.play, words)

    def _reveal(self, card: type[Fair] | type[Interrogate]) -> Fair | Interrogate:
        target = self._target()
        saw = self._hand(target, self._rest())
        return card(target, saw or (), blocked=saw is None)

    def _cooperation(self) -> Move:
        if self.words:
            hands, blocking = [], []
            while self.words:
                word = self.words.pop(0)
                if _says_blocked_by(word):
                    blocking.append(self._next("Who blocked? ", self._detective))
                elif word.lower() not in _NOTHING:
                    hands.append(word)
            return verbs.cooperate(self.play, hands, blocking)
        state = self.play.state
        pending = state.pending and isinstance(state.pending.move, Cooperate) and state.pending
        shown = {n: self._hand(n, []) for n in (pending.waiting if pending else state.standing)}
        return Cooperate(
            tuple((name, suspect) for name, saw in shown.items() for suspect in saw or ()),
            tuple(name for name, saw in shown.items() if saw is None),
        )

    def _refill(self) -> Move:
        if not (self.words and _says_blocked_by(self.words[0])):
            return verbs.replenish(self.play, None)
        self.words.pop(0)
        if len(self.words) > 1 and self.words[0].lower() == "by":
            self.words.pop(0)
        return verbs.replenish(self.play, self._next("Who blocked? ", self._detective))


def _as_verb(typed: str, choices: tuple[str, ...]) -> str | None:
    """The card says "refill"."""
    return "replenish" if typed.lower() == "refill" else entries.one_of(typed, choices)


def _use_of_crime_scene(typed: str) -> str:
    if verb := _as_verb(typed, ("accuse", "replenish")):
        return verb
    raise bad_entry('That card is played to "accuse" or to "replenish".')


def _says_blocked_by(word: str) -> bool:
    return entries.says_blocked(word) or word.lower() in ("blocked-by", "--blocked-by")
