"""Faces at the prompt: picks, names, scanned cards and a few words."""

import os
import re
from pathlib import Path

from msgspec.structs import replace

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.base.pictures import is_picture
from pnp.cli.faces.track import FRONT
from pnp.cli.scorekeeper.front import say, screen_width
from pnp.cli.scorekeeper.prompt import Evening, ask, words_of
from pnp.deck.codes import SPACE_CODES, looks_like_code, parse_code
from pnp.games.faces.events import Cards, Event, Hand, Lay, Setup, Share
from pnp.games.faces.rules import check_phase, check_pick, check_playing, check_table
from pnp.games.faces.state import FEWEST_PLAYERS, MOST_PLAYERS, State
from pnp.games.names import find_name, folded, listed, matches
from pnp.records.cards import KeptCard
from pnp.records.faces import entries
from pnp.records.faces.box import CHOICE
from pnp.records.faces.opening import Opening
from pnp.records.faces.rules import RULES, FacesGame
from pnp.records.faces.telling import shown_picks

_PLACED_FACE = re.compile("[1-6]=.{2,}")
_PHOTO_NAME = re.compile(r".+\.(?:jpe?g|hei[cf]|png|webp)", re.IGNORECASE)


def _photo_at(line: str) -> Path | None:
    """Terminals quote a file that is dragged into them, or put backslashes before its spaces."""
    typed = line.strip("'\"")
    if not _PHOTO_NAME.fullmatch(typed):
        return None
    # os.path, because Path raises for the home of a user who does not exist.
    whole = os.path.expanduser(typed)  # noqa: PTH111
    unescaped = Path(re.sub(r"\\(.)", r"\1", whole))
    return unescaped if is_picture(unescaped) else Path(whole)


class FacesEvening(Evening[Setup, Event, State]):
    help = """\
  3 3 5 3             a line-up or tiebreak: the picks in seat order; - abstains
  Ada=3 Bo=5          picks by name, on one line or several
  Ada                 a card-in-hand turn: whose face the judge chose
  a card's code       a choice card is a pick; any other is put in play
  3=CODE              put a face in space 3
  a photo's file      read the picks from it; drag the file into this window
  join NAME           seat a newcomer last, or: join NAME after NAME
  leave NAME          a player goes home
  move NAME SPACE     correct a pawn
  colour NAME COLOUR  change a player's pawn and choice cards
  share               end a tiebreak by sharing the win"""

    def __init__(self, opening: Opening, first: str | None = None) -> None:
        super().__init__(FRONT)
        self._opening = opening
        self._first = first
        self._gathered: dict[str, int | None] = {}
        self._gathered_for: tuple[str, int] | None = None

    def set_up(self) -> FacesGame:
        """The evening's later games keep the deck and the options of the one before."""
        names = self.ask_table("Give 3 to 8 names, clockwise.", check_table)
        first = self._first_judge(names)
        if not hasattr(self, "game"):
            return self._opening.start(names, first)
        last, deck = self.game.setup, self.game.deck
        twice = last.judge_twice and len(names) == FEWEST_PLAYERS
        setup = entries.setup(deck, names, first, last.track, last.equal_turns, twice)
        return self.records.start(RULES, setup, deck)

    def _first_judge(self, players: tuple[str, ...]) -> str | None:
        typed, self._first = self._first, None
        while typed := typed or ask("Who judges first? Press Enter to draw lots: "):
            if len(found := matches(typed, players)) == 1:
                return found[0]
            say([f"Choose one of: {listed(players)}."])
            typed = None
        return None

    def question(self) -> str:
        state = self.game.state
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
        first, *rest = words_of(line, self.game.state.names)
        is_name = folded(line) in map(folded, self.game.state.names)
        if self.game.state.phase == "hand" and is_name:
            self.enter(lambda game: entries.hand(game, line))
        elif photo := _photo_at(line.removeprefix("photo ")):
            self._photo(photo)
        elif not self._command(first.lower(), rest):
            check_playing(self.game.state)
            self._turn(line)

    def _photo(self, photo: Path) -> None:
        from pnp.cli.faces.photo import photographed_turn

        # A ballot may have come in since the game was last shown.
        ballots = self.records.game(RULES, self.game.id).ballots
        if turn := photographed_turn(photo, replace(self.game, ballots=ballots), Cards()):
            picks, cards = turn
            self.enter(lambda game: entries.vote(game, picks, cards))

    def _command(self, verb: str, rest: list[str]) -> bool:
        name, last = " ".join(rest[:-1]), "".join(rest[-1:])
        match verb, rest:
            case "share", []:
                self.enter(lambda game: Share())
            case "join", [_, *_]:
                name, *after = re.split(" after ", " ".join(rest), maxsplit=1, flags=re.IGNORECASE)
                self.enter(lambda game: entries.join(game, name, *after))
            case "leave", [_, *_]:
                self.enter(lambda game: entries.leave(game, " ".join(rest)))
            case "move", [_, _, *_]:
                self.enter(lambda game: entries.move(game, name, last))
            case "colour" | "color", [_, _, *_]:
                self.enter(lambda game: entries.colour(game, name, last))
            case "hand", [_, *_]:
                self.enter(lambda game: entries.hand(game, " ".join(rest)))
            case "lineup" | "tiebreak", _:
                check_phase(self.game.state, "lineup" if verb == "lineup" else "tiebreak")
                picks = self._picks() | entries.read_picks(self.game, rest, self._waiting())
                self.enter(lambda game: entries.vote(game, picks, Cards()))
            case "join" | "leave" | "move" | "colour" | "color", _:
                raise PnpError(f'"{verb}" needs more after it. Type "help" to see what.')
            case _:
                return False
        return True

    def _turn(self, line: str) -> None:
        state = self.game.state
        words = words_of(line.replace(",", " "), state.names)
        if len(line) <= MOST_PLAYERS and re.fullmatch(r"[\d-]+", line):
            words = list(line)
        elif [len(word) for word in words] == [4, 5] and looks_like_code(line):
            words = ["".join(words)]
        picks, cards, placed = [], [], []
        for word in words:
            if _PLACED_FACE.fullmatch(word):
                placed.append(word)
            elif (card := self._card(word)) and card.set != CHOICE:
                cards.append(card)
            else:
                picks.append(card.code if card else word)
        if picks and state.phase == "hand":
            if all(map(entries.is_pick, picks)) or picks[0] in self.game.deck.by_code:
                check_phase(state, "lineup")
            turn = Hand(find_name(" ".join(picks), state.names), self._named(cards, placed))
            self.enter(lambda game: turn)
        elif picks:
            self._check_understood(picks)
            given = entries.read_picks(self.game, picks, self._waiting())
            self._gather(given, self._named(cards, placed))
        elif cards or placed:
            self._lay(self._named(cards, placed))

    def _check_understood(self, picks: list[str]) -> None:
        for word in picks:
            if "=" not in word and word not in self.game.deck.by_code and word[:1].isalpha():
                raise PnpError(
                    f'"{word}" is not a pick, a card or a command. Give a number from 1 to 6 for '
                    'each seat, or NAME=3. Type "help" for the rest.'
                )

    def _card(self, word: str) -> KeptCard | None:
        deck = self.game.deck
        if entries.is_pick(word) or entries.is_pick(word.rpartition("=")[2]):
            return None
        if any(folded(card.id) == folded(word) for card in deck.cards):
            return deck.find(word)
        if not looks_like_code(word) or matches(word, self.game.state.names):
            return None
        if space := SPACE_CODES.get(parse_code(word)):
            raise Refusal(Phrase("That is the line-up board's mark for space {n}.", n=space))
        return deck.find(parse_code(word))

    def _named(self, cards: list[KeptCard], placed: list[str]) -> Cards:
        loose = entries.scanned(self.game, cards)
        return Cards(
            loose.impression, loose.faces | entries.read_cards(self.game, None, placed).faces
        )

    def _lay(self, cards: Cards) -> None:
        """A scan gets a line, not the whole track."""
        receipt = self.records.enter(RULES, self.game.id, lambda game: Lay(cards), self.guard())
        self.game = receipt.game
        say(receipt.told(), "  ")

    def _picks(self) -> dict[str, int | None]:
        """Picks given so far for this turn; those for an earlier one are forgotten."""
        turn = (self.game.id, self.game.turn_began)
        kept = self._gathered if turn == self._gathered_for else {}
        return {name: pick for name, pick in kept.items() if name in self.game.state.names}

    def _waiting(self) -> list[str]:
        given = {*self._picks(), *self.game.ballots}
        return [name for name in self.game.state.names if name not in given]

    def _gather(self, picks: dict[str, int | None], cards: Cards) -> None:
        for name, pick in picks.items():
            check_pick(self.game.state, name, pick)
        every = self._picks() | picks
        ballots = self.records.game(RULES, self.game.id).ballots
        if {*every, *ballots} >= set(self.game.state.names):
            self.enter(lambda game: entries.vote(game, every, cards))
            return
        if cards != Cards():
            self._lay(cards)
        self._gathered, self._gathered_for = every, (self.game.id, self.game.turn_began)
        say([f"So far: {shown_picks(every)}."], "  ")
