"""What of a deck a build prints: an edition, for some players, or only some cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pnp.base import limits
from pnp.base.errors import Advice, Option, PnpError, Problems, did_you_mean, in_option, problem
from pnp.base.lengths import Size
from pnp.base.shapes import Shape
from pnp.deck.codes import parse_code
from pnp.deck.model import Board, Booklet, Card, CardSet, Deck, Edition


class Copy(NamedTuple):
    """One piece of card to be cut out."""

    card: Card
    size: Size
    number: int
    owner: int | None
    shape: Shape = "rect"
    box: int | None = None
    """Which box it belongs in, when several are printed."""


@dataclass(frozen=True, slots=True)
class Selection:
    deck: Deck
    """The box: the deck cut down to the edition and the players."""
    copies: tuple[Copy, ...]
    boards: tuple[Board, ...]
    booklets: tuple[Booklet, ...]
    owners: int
    """How many players get their own copy of what is printed for each."""
    edition: str | None = None
    partial: bool = False
    """Whether some of the box was left out by name."""
    uncut: Deck | None = None
    boxes: int = 1

    @property
    def whole(self) -> Deck:
        """The deck before it was cut down to the edition and the players."""
        return self.uncut or self.deck

    def cards(self) -> list[Card]:
        """Each card once, however many copies it has."""
        return list({copy.card.id: copy.card for copy in self.copies}.values())


def player_of(card: Card) -> int:
    written = card.fields.get("player", "").strip()
    return int(written) if written.isdecimal() and len(written) < 9 else 0


def _boxed(card_set: CardSet, edition: Edition, players: int | None) -> CardSet:
    kept = edition.sets.get(card_set.name, len(card_set.cards))
    if isinstance(kept, int):
        cards = card_set.cards[:kept]
    else:
        cards = tuple(card for card in card_set.cards if card.id in kept)
    return replace(
        card_set, cards=tuple(c for c in cards if not players or player_of(c) <= players)
    )


def _check_players(deck: Deck, players: int) -> None:
    seats = max(map(player_of, deck.cards()), default=0)
    if any(each.per_player for each in deck.sets) or any(each.per_player for each in deck.boards):
        seats = limits.PLAYERS
    if not seats:
        raise PnpError(
            Advice(
                f"{deck.title} prints the same for any number of players. Leave out ",
                Option("players"),
                ", or set per_player = true on a set in its manifest.",
            ),
            kind="bad-option",
        )
    if not 1 <= players <= seats:
        raise PnpError(
            f"{deck.title} can be printed for 1 to {seats} players.",
            in_option("players", players),
            kind="bad-option",
        )


def _wanted(only: Sequence[str], deck: Deck) -> set[str]:
    """The ids of the cards, and the names of the sets, boards and booklets, asked for."""
    groups = {
        "cards": [each.name for each in deck.sets],
        "boards": [each.name for each in deck.boards],
    }
    names = [*groups["cards"], *groups["boards"], *(each.name for each in deck.booklets)]
    names += [card.id for card in deck.cards()]
    exact, folded = set(names), {name.casefold(): name for name in names}
    by_code = {card.code: card.id for card in deck.cards()}
    wanted, faults = set(), []
    for name in only:
        if name in exact or name.casefold() in folded:
            wanted.add(name if name in exact else folded[name.casefold()])
        elif groups.get(name.casefold()):
            wanted.update(groups[name.casefold()])
        elif _code(name) in by_code:
            wanted.add(by_code[_code(name)])
        else:
            faults.append(f'this build has no set or card "{name}". {did_you_mean(name, names)}')
    if faults:
        raise PnpError.of(
            problem(fault, in_option("only"), kind="unknown-name") for fault in faults
        )
    return wanted


def _code(text: str) -> str:
    try:
        return parse_code(text)
    except PnpError:
        return ""


def _copies(sets: Sequence[CardSet], owners: int) -> Iterator[Copy]:
    """Shared sets, then each player's cards together, so that they come off the printer sorted."""
    for owner in range(owners + 1):
        for card_set in sets:
            if card_set.per_player == bool(owner):
                marked = owner if owner and owners > 1 else None
                for card in card_set.cards:
                    first = max(owner - 1, 0) * card.count + 1
                    for number in range(first, first + card.count):
                        yield Copy(card, card_set.size, number, marked, card_set.shape)


def _check_total(total: int) -> None:
    if total > limits.CARDS_IN_BUILD:
        advice = Advice(
            f"This build has {total:,} cards, and the limit is {limits.CARDS_IN_BUILD:,}. "
            "Lower the counts, or print a part with ",
            Option("only"),
            ".",
        )
        raise PnpError(advice, kind="over-limit")


def _note_own_cards_left_out(deck: Deck, edition: Edition, name: str, problems: Problems) -> None:
    """An edition takes a set's first cards, and those that a deck adds to one come last."""
    kept = {card.id for each in deck.sets for card in _boxed(each, edition, None).cards}
    own = (card for card in deck.cards() if card.folder.is_relative_to(deck.folders[0]))
    if left_out := sum(card.id not in kept for card in own):
        lost = f"The {name} edition leaves out {left_out:,} of your own cards. To print them all, "
        problems.note(Advice(lost, "leave out ", Option("edition"), "."))


def select(
    deck: Deck,
    edition_name: str | None,
    players: int | None,
    only: Sequence[str],
    problems: Problems,
) -> Selection:
    editions = {name.casefold(): each for name, each in deck.editions.items()}
    if edition_name and edition_name.casefold() not in editions:
        hint = did_you_mean(edition_name, deck.editions)
        raise PnpError(f'{deck.title} has no edition "{edition_name}". {hint}', kind="unknown-name")
    edition = editions[edition_name.casefold()] if edition_name else Edition({})
    if players is not None:
        _check_players(deck, players)
        if edition.players and players > edition.players:
            problems.warn(
                Advice(
                    f"The {edition_name} edition is made for {edition.players} players, and may "
                    f"have too few cards for {players}. Leave out ",
                    Option("edition"),
                    " to print them all.",
                ),
                kind="too-few-cards",
            )
    players = players or edition.players or deck.players
    if edition_name and len(deck.folders) > 1:
        _note_own_cards_left_out(deck, edition, edition_name, problems)
    uncut = deck
    deck = replace(deck, sets=tuple(_boxed(each, edition, players) for each in deck.sets))
    sets, boards, booklets = deck.sets, deck.boards, deck.booklets
    if only:
        wanted = _wanted(only, deck)
        sets = tuple(
            replace(each, cards=tuple(c for c in each.cards if {c.id, c.set} & wanted))
            for each in sets
        )
        boards = tuple(each for each in boards if each.name in wanted)
        booklets = tuple(each for each in booklets if each.name in wanted)
    owners = players or 1
    _check_total(
        sum(c.count * (owners if each.per_player else 1) for each in sets for c in each.cards)
    )
    copies = tuple(_copies(sets, owners))
    name = edition_name and edition_name.lower()
    return Selection(deck, copies, boards, booklets, owners, name, bool(only), uncut)


def in_boxes(selection: Selection, boxes: int) -> Selection:
    """The same several times over, with each card's copies numbered on from box to box."""
    if boxes == 1:
        return selection
    _check_total(len(selection.copies) * boxes)
    in_a_box = Counter(copy.card.id for copy in selection.copies)
    copies = tuple(
        copy._replace(number=copy.number + box * in_a_box[copy.card.id], box=box + 1)
        for box in range(boxes)
        for copy in selection.copies
    )
    return replace(selection, copies=copies, boxes=boxes)
