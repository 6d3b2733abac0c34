"""Faces at the prompt: picks, names, scanned cards and a few words."""

import re
from typing import Any

from msgspec.structs import replace

from pnp.base.phrases import Phrase, Refusal
from pnp.base.terminal import say, screen_width
from pnp.deck.codes import SPACE_CODES, looks_like_code, parse_code
from pnp.games.faces import entries, verbs
from pnp.games.faces.box import CHOICE
from pnp.games.faces.events import Cards, Event, Hand, Lay, Setup
from pnp.games.faces.photo_prompt import photo, photo_at
from pnp.games.faces.rules import Picks, check_phase, check_playing
from pnp.games.faces.state import FEWEST_PLAYERS, MOST_PLAYERS, State
from pnp.games.faces.telling import shown_picks
from pnp.games.prompt import Prompt, ask, bad_entry, words_of
from pnp.records.cards import KeptCard
from pnp.records.names import find_name, folded, listed, matches


class FacesPrompt(Prompt[Setup, Event, State]):
    help = (
        ("3 3 5 3", "a line-up or tiebreak: the picks in seat order; - abstains"),
        ("Ada=3 Bo=5", "picks by name, on one line or several"),
        ("Ada", "a card-in-hand turn: whose face the judge chose"),
        ("a card's code", "a choice card is a pick; any other is put in play"),
        ("3=CODE", "put a face in space 3"),
        ("a photo's file", "read the picks from it; drag the file into this window"),
    )
    names_wanted = "Give 3 to 8 names, clockwise."
    _gathered: dict[str, int | None]
    _gathered_for: tuple[str, int] | None = None

    def ask_options(self, names: tuple[str, ...], last: Setup | None) -> dict[str, Any]:
        if last:
            self.options.pop("first", None)
        options = {"first": self._first_judge(names)} | self.options
        if last:
            twice = last.judge_twice and len(names) == FEWEST_PLAYERS
            options |= {"track": last.track, "equal_turns": last.equal_turns, "judge_twice": twice}
        return options

    def _first_judge(self, players: tuple[str, ...]) -> str | None:
        typed = self.options.pop("first", None)
        while typed := typed or ask("Who judges first? Press Enter to draw lots: "):
            if len(found := matches(typed, players)) == 1:
                return found[0]
            say([f"Choose one of: {listed(players)}."])
            typed = None
        return None

    def question(self) -> str:
        state = self.play.state
        if state.phase == "over":
            return "new, undo or quit> "
        if state.phase == "hand":
            return f"Whose face did {state.judge} choose?> "
        if waiting := self._waiting():
            question = f"Picks of {listed(waiting)}"
            return f"{question}\n> " if len(question) > screen_width() // 2 else f"{question}> "
        return f'All have voted. Type "{state.phase}" to reveal> '

    def forget(self) -> bool:
        begun, self._gathered = bool(self._picks()), {}
        return begun

    def hear(self, line: str) -> None:
        state = self.play.state
        first, *rest = words_of(line, state.names)
        if state.phase == "hand" and folded(line) in map(folded, state.names):
            self.enter(lambda play: verbs.hand(play, line))
        elif file := photo_at(line.removeprefix("photo ")):
            # A ballot may have come in since the game was last shown.
            voted = replace(state, ballots=self.latest().state.ballots)
            if entry := photo(replace(self.play, state=voted), file):
                self.enter(entry)
        elif first.lower() == "hand" and rest:
            self.enter(lambda play: verbs.hand(play, " ".join(rest)))
        elif first.lower() in ("lineup", "tiebreak"):
            check_phase(state, "lineup" if first.lower() == "lineup" else "tiebreak")
            picks = self._picks() | entries.read_picks(self.play, rest, self._waiting())
            self.enter(lambda play: entries.turn(play, picks, Cards()))
        elif not self.hear_verb(line):
            check_playing(state)
            self._turn(line)

    def _turn(self, line: str) -> None:
        state = self.play.state
        words = words_of(line.replace(",", " "), state.names)
        if len(line) <= MOST_PLAYERS and re.fullmatch(r"[\d-]+", line):
            words = list(line)
        elif [len(word) for word in words] == [4, 5] and looks_like_code(line):
            words = ["".join(words)]
        picks, cards, placed = [], [], []
        for word in words:
            if re.fullmatch("[1-6]=.{2,}", word):
                placed.append(word)
            elif (card := self._card(word)) and card.set != CHOICE:
                cards.append(card)
            else:
                picks.append(card.code if card else word)
        if picks and state.phase == "hand":
            if all(map(entries.is_pick, picks)) or picks[0] in self.play.deck.by_code:
                check_phase(state, "lineup")
            turn = Hand(find_name(" ".join(picks), state.names), self._named(cards, placed))
            self.enter(lambda play: turn)
        elif picks:
            self._check_understood(picks)
            given = entries.checked_picks(self.play, picks, self._waiting())
            self._gather(given, self._named(cards, placed))
        elif cards or placed:
            self._lay(self._named(cards, placed))

    def _check_understood(self, picks: list[str]) -> None:
        for word in picks:
            if "=" not in word and word not in self.play.deck.by_code and word[:1].isalpha():
                raise bad_entry(
                    f'"{word}" is not a pick, a card or a command. Give a number from 1 to 6 for '
                    'each seat, or NAME=3. Type "help" for the rest.'
                )

    def _card(self, word: str) -> KeptCard | None:
        deck = self.play.deck
        if entries.is_pick(word) or entries.is_pick(word.rpartition("=")[2]):
            return None
        if any(folded(card.id) == folded(word) for card in deck.cards):
            return deck.find(word)
        if not looks_like_code(word) or matches(word, self.play.state.names):
            return None
        if space := SPACE_CODES.get(parse_code(word)):
            raise Refusal(Phrase("That is the line-up board's mark for space {n}.", n=space))
        return deck.find(parse_code(word))

    def _named(self, cards: list[KeptCard], placed: list[str]) -> Cards:
        loose = entries.scanned(self.play, cards)
        return Cards(
            loose.impression, loose.faces | entries.read_cards(self.play, None, placed).faces
        )

    def _lay(self, cards: Cards) -> None:
        """A scan gets a line, not the whole track."""
        receipt = self.records.enter(self.game, self.play.id, lambda _: Lay(cards), self.guard())
        self.play = receipt.play
        say(receipt.told(), "  ")

    def _picks(self) -> dict[str, int | None]:
        """Picks given so far for this turn; those for an earlier one are forgotten."""
        turn = (self.play.id, self.play.turn_began)
        kept = self._gathered if turn == self._gathered_for else {}
        return {name: pick for name, pick in kept.items() if name in self.play.state.names}

    def _waiting(self) -> list[str]:
        given = {*self._picks(), *self.play.state.ballots}
        return [name for name in self.play.state.names if name not in given]

    def _gather(self, picks: Picks, cards: Cards) -> None:
        every = {**self._picks(), **picks}
        ballots = self.latest().state.ballots
        if {*every, *ballots} >= set(self.play.state.names):
            self.enter(lambda play: entries.turn(play, every, cards))
            return
        if cards != Cards():
            self._lay(cards)
        self._gathered, self._gathered_for = every, (self.play.id, self.play.turn_began)
        say([f"So far: {shown_picks(every)}."], "  ")
