"""One turn at the prompt: read it from the words typed, and ask for the parts that are missing."""

from collections.abc import Callable

from pnp.base.errors import PnpError
from pnp.cli.crime import entries
from pnp.cli.scorekeeper.prompt import words_of
from pnp.deck.codes import looks_like_code
from pnp.games.crime.checks import check_card
from pnp.games.crime.events import Accuse, Ask, Cooperate, Discard, Fair, Foul, Interrogate, Move
from pnp.games.names import matches
from pnp.records.crime import Case
from pnp.records.crime_cards import find_evidence, find_suspect

VERBS = ("ask", "accuse", "foul", "fair", "interrogate", "cooperate", "replenish", "discard")
_VERB_OF_ACTION = {
    "fair-play": "fair",
    "foul-play": "foul",
    "interrogate": "interrogate",
    "full-cooperation": "cooperate",
}
_NOTHING = ("none", "nobody", "-")


class Withdrawn(Exception):
    """The host answered a question with an empty line."""


class Dictation:
    """`ask` puts a question to the host; `ask_unseen` does so without showing the reply."""

    def __init__(
        self,
        game: Case,
        words: list[str],
        ask: Callable[[str], str],
        ask_unseen: Callable[[str], str],
    ) -> None:
        self.game = game
        self.words = [word for word in words if word.lower() not in ("saw", "--saw")] or words
        self.ask = ask
        self.ask_unseen = ask_unseen
        self.evidence: str | None = None

    def move(self) -> Move:
        self.game.state.player()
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
            raise PnpError('That is more than this move takes. Type "help" for examples.')
        return move

    def _verb(self) -> str:
        first = self.words[0]
        if first.lower() not in VERBS and matches(first, self.game.setup.names):
            return "ask"
        self.words = self.words[1:]
        if verb := entries.one_of(first, VERBS):
            return verb
        if looks_like_code(first) and not first.isalpha():
            first = self.game.deck.find(first).id
        return self._verb_of_card(first)

    def _verb_of_card(self, typed: str) -> str:
        setup = self.game.setup
        if any(card.id == typed for card in setup.suspects):
            raise PnpError('A suspect in hand can only be discarded. Type "discard" for that.')
        action = next(
            (c.action for c in setup.actions if typed.upper() == c.code or typed == c.id), ""
        )
        if action == "crime-scene":
            choice = self._next("To accuse, or to replenish? ")
            if verb := entries.one_of(choice, ["accuse", "replenish"]):
                return verb
            raise PnpError('That card is played to "accuse" or to "replenish".')
        if action in _VERB_OF_ACTION:
            return _VERB_OF_ACTION[action]
        if action:
            raise PnpError("That card answers another. Enter the card that it answers first.")
        try:
            self.evidence = find_evidence(self.game, typed)
        except PnpError:
            raise PnpError(
                f'"{typed}" is not a move, a detective or one card. Type "help" for examples.'
            ) from None
        return "ask"

    def _reply(self, question: str) -> str:
        if reply := self.ask(f"  {question}"):
            return reply
        raise Withdrawn

    def _next(self, question: str) -> str:
        return self.words.pop(0) if self.words else self._reply(question)

    def _rest(self) -> list[str]:
        rest, self.words = self.words, []
        return rest

    def _card_then(self, question: str, outcomes: tuple[str, ...]) -> str:
        """A card's name, which may be several words, leaving the outcome that follows it."""
        rest = self._rest()
        if len(rest) > 1 and entries.one_of(rest[-1], outcomes):
            self.words = [rest.pop()]
        return " ".join(rest) or self._reply(question)

    def _target(self) -> str:
        state = self.game.state
        others = [name for name in state.standing if name != state.turn_of]
        if len(others) == 1 and not self.words:
            return others[0]
        name = entries.detective(self.game, self._next("On which detective? "))
        check_card(state, Fair(name))
        return name

    def _question(self) -> Ask:
        target = self._target()
        evidence = self.evidence or find_evidence(
            self.game, self._card_then("Which evidence? ", (*entries.ANSWERS, "blocked"))
        )
        text = self.game.setup.question(evidence).text
        if self.words or not self.game.setup.private:
            answer = self._next(f"{target}: {text} [yes/no/herring] ")
        else:
            answer = self.ask_unseen(
                f"  {target}: {text}\n  Yes, no or herring (unseen), or Enter to note nothing: "
            )
        return entries.ask(self.game, target, evidence, answer or None)

    def _accusation(self) -> Accuse:
        target = self._target()
        suspect = find_suspect(self.game, self._card_then("Which suspect? ", entries.VERDICTS))
        title = self.game.setup.suspect(suspect).title
        verdict = self._next(f"{target} protects {title}: right, wrong or blocked? ")
        return entries.accuse(self.game, target, suspect, verdict)

    def _foul(self) -> Foul:
        target = self._target()
        colour = entries.colour(self._next("Blue, green or purple? "))
        check_card(self.game.state, Foul(target, colour))
        count = self._next(f"How many {colour} cards does {target} discard? [number/blocked] ")
        return entries.foul(self.game, target, colour, count)

    def _hand(self, name: str, words: list[str]) -> tuple[str, ...] | None:
        """The suspects that a hand showed, or None if its detective blocked."""
        words = words or words_of(self._reply(f"Suspects in {name}'s hand? [names/none/blocked] "))
        if len(words) == 1 and entries.says_blocked(words[0]):
            return None
        if len(words) == 1 and words[0].lower() in _NOTHING:
            return ()
        return entries.suspects(self.game, words)

    def _reveal(self, card: type[Fair] | type[Interrogate]) -> Fair | Interrogate:
        target = self._target()
        saw = self._hand(target, self._rest())
        return card(target, saw or (), blocked=saw is None)

    def _cooperation(self) -> Cooperate:
        if self.words:
            hands, blocking = [], []
            while self.words:
                word = self.words.pop(0)
                if _says_blocked_by(word):
                    blocking.append(self._next("Who blocked? "))
                elif word.lower() not in _NOTHING:
                    hands.append(word)
            return entries.cooperate(self.game, hands, blocking)
        state = self.game.state
        pending = state.pending and isinstance(state.pending.move, Cooperate) and state.pending
        shown = {n: self._hand(n, []) for n in (pending.waiting if pending else state.standing)}
        return Cooperate(
            tuple((name, suspect) for name, saw in shown.items() for suspect in saw or ()),
            tuple(name for name, saw in shown.items() if saw is None),
        )

    def _refill(self) -> Move:
        if not (self.words and _says_blocked_by(self.words[0])):
            return entries.replenish(self.game, None)
        self.words.pop(0)
        if len(self.words) > 1 and self.words[0].lower() == "by":
            self.words.pop(0)
        return entries.replenish(self.game, self._next("Who blocked? "))


def _says_blocked_by(word: str) -> bool:
    return entries.says_blocked(word) or word.lower() in ("blocked-by", "--blocked-by")
