"""Smaller boxes that a manifest names: which cards of each set they take."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from pnp.base import limits
from pnp.base.errors import Place, Problems, did_you_mean
from pnp.deck.manifests import Manifest, bundled_decks
from pnp.deck.model import CardSet, Deck, Edition


def read_editions(
    manifest: Manifest, sets: Iterable[CardSet], file: Place, problems: Problems
) -> dict[str, Edition]:
    by_name = {each.name: each for each in sets}
    editions = {}
    for name, entry in manifest.editions.items():
        place = file.at(f'edition "{name}"')
        chosen = dict(entry)
        players = chosen.pop("players", None)
        if isinstance(players, tuple) or players not in (None, *range(1, limits.PLAYERS + 1)):
            problems.error(
                f"players must be a number from 1 to {limits.PLAYERS}.", place, kind="bad-value"
            )
            players = None
        for set_name, choice in chosen.items():
            if set_name not in by_name:
                hint = did_you_mean(set_name, [*by_name, "players"])
                problems.error(f'there is no set "{set_name}". {hint}', place, kind="unknown-set")
            elif isinstance(choice, tuple):
                ids = dict.fromkeys(card.id for card in by_name[set_name].cards)
                for card_id in islice((each for each in choice if each not in ids), 20):
                    hint = did_you_mean(card_id, ids)
                    problems.error(
                        f'{set_name} has no card "{card_id}". {hint}', place, kind="unknown-card"
                    )
        editions[name] = Edition(chosen, players)
    return editions


def inherited_editions(
    base: Deck, sets: Sequence[CardSet], face_sets: Iterable[str]
) -> dict[str, Edition]:
    """An edition that takes so many of each set of faces takes as many of a new one."""
    editions = {}
    for name, edition in base.editions.items():
        sizes = [edition.sets.get(each) for each in base.face_sets]
        if sizes and isinstance(sizes[0], int) and len(set(sizes)) == 1:
            edition = replace(edition, sets={**dict.fromkeys(face_sets, sizes[0]), **edition.sets})
        editions[name] = edition
    if base.source in bundled_decks().values():
        editions = {name: _with_own_cards(each, base, sets) for name, each in editions.items()}
    return editions_within(editions, sets)


def _with_own_cards(edition: Edition, base: Deck, sets: Sequence[CardSet]) -> Edition:
    """A bundled list chooses among the bundled cards. Whoever added others wants those too."""
    chosen, bundled = dict(edition.sets), {card.id for card in base.cards()}
    for each in sets:
        if isinstance(ids := chosen.get(each.name), tuple):
            chosen[each.name] = (*ids, *(card.id for card in each.cards if card.id not in bundled))
    return replace(edition, sets=chosen)


def editions_within(editions: Mapping[str, Edition], sets: Sequence[CardSet]) -> dict[str, Edition]:
    """The editions, without the cards that have since been replaced or dropped.

    A list with none of its cards left becomes as many of the set's first cards.
    """
    ids = {card.id for card_set in sets for card in card_set.cards} if editions else set()
    names = {card_set.name for card_set in sets}

    def within(choice: int | tuple[str, ...]) -> int | tuple[str, ...]:
        if isinstance(choice, int):
            return choice
        return tuple(each for each in choice if each in ids) or len(choice)

    return {
        name: replace(
            edition,
            sets={key: within(choice) for key, choice in edition.sets.items() if key in names},
        )
        for name, edition in editions.items()
    }
