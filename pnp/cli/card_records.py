"""Finding the cards that `pnp scan` was given, and printing their records."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pnp.base.errors import PnpError, Problem, Problems
from pnp.base.files import place_of
from pnp.base.terminal import say
from pnp.cli.game_history import listed_document, show_game_rows
from pnp.cli.output import show_json, show_warnings, worded
from pnp.deck.codes import SPACE_CODES, in_type, looks_like_code, parse_code
from pnp.deck.shelf import find_card
from pnp.games import all_games
from pnp.records.cards import KeptCard, KeptDeck, keep_deck
from pnp.records.history import CardRecord, card_record, remembered_deck
from pnp.records.names import one_line
from pnp.records.store import Records

GAMES_SHOWN, PARTNERS_SHOWN = 5, 5


class Found(NamedTuple):
    deck: KeptDeck
    card: KeptCard
    record: CardRecord
    remembered: bool
    """Whether only an old game knows it, because its deck has been edited or removed."""


class Scan(NamedTuple):
    cards: list[Found]
    spaces: list[int]
    warnings: Sequence[Problem]


def _is_photo(source: str) -> bool:
    # os.path, because Path raises on a name that is too long, as an address may be.
    if os.path.exists(source):  # noqa: PTH110
        return True
    return not looks_like_code(source) and "://" not in source and "." in source


def _photographed(photo: Path, problems: Problems) -> list[str]:
    from pnp.scan.codes import read_codes

    codes = []
    with problems.gathering(place_of(photo)):
        for sighting in read_codes(photo):
            try:
                codes.append(parse_code(sighting.text))
            except PnpError:
                problems.warn(
                    f'the QR "{sighting.text[:80]}" names no card.',
                    place_of(photo),
                    kind="unknown-card",
                )
        if not codes:
            raise PnpError(
                "no card's code can be read in this photo. Take it from above, closer and in good "
                "light, or type the code printed beside the QR.",
                kind="unclear-photo",
            )
    return codes


def _on_shelf(codes: list[str], deck: str | None, language: str | None) -> dict[str, KeptDeck]:
    """The deck of each code that has one. A photo's cards mostly share theirs: it is read once."""
    homes: dict[str, KeptDeck] = {}
    for code in codes:
        if code not in homes and (found := find_card(code, deck, language)):
            kept = keep_deck(found[0])
            homes = dict.fromkeys(kept.by_code, kept) | homes
    return homes


def look_up(sources: Sequence[str], deck: str | None, language: str | None) -> Scan:
    problems, records = Problems(), Records()
    typed: list[str] = []
    codes: list[str] = []
    for source in sources:
        if _is_photo(source):
            codes += _photographed(Path(source), problems)
        else:
            with problems.gathering():
                typed.append(parse_code(source))
                codes.append(typed[-1])
    spaces = sorted({SPACE_CODES[code] for code in codes if code in SPACE_CODES})
    codes = [code for code in dict.fromkeys(codes) if code not in SPACE_CODES]
    homes = _on_shelf(codes, deck, language)
    cards: list[Found] = []
    unknown: list[str] = []
    for code in codes:
        home = homes.get(code)
        # A card that is alive in another deck than the one named is no memory.
        if not home and not (deck and find_card(code)):
            home = remembered_deck(records, code)
        if home:
            record = card_record(records, all_games(), code)
            cards.append(Found(home, home.by_code[code], record, code not in homes))
        else:
            unknown.append(code)
    for code in unknown:
        # One stranger in a photo is no reason to say nothing of the other cards.
        complain = problems.warn if cards and code not in typed else problems.error
        where = f"the deck {deck}" if deck else "any deck known here"
        complain(
            f"{in_type(code)} is not a card of {where}. Name its deck with --deck.",
            kind="unknown-card",
        )
    problems.raise_errors()
    return Scan(cards, spaces, problems.warnings)


def _document(found: Found) -> dict[str, Any]:
    card, record = found.card, found.record
    return {
        "id": card.id,
        "set": card.set,
        "code": card.code,
        "deck": found.deck.id,
        "fields": card.fields,
        "remembered": found.remembered,
        "games": list(map(listed_document, record.games)),
        "record": {
            tally.role: {"times": tally.times, "with": tally.partners} for tally in record.tallies
        },
    }


def _show_card(found: Found) -> None:
    deck, card, record = found.deck, found.card, found.record
    say([f"{in_type(card.code)}  {card.id} ({deck.title}: {deck.sets[card.set]})"])
    words = (card.name, card.fields.get("title"), card.fields.get("text"))
    say(dict.fromkeys(map(one_line, filter(None, words))), "  ")
    if found.remembered:
        say(["Its deck is gone or has changed. This is the card as your games remember it."], "  ")
    if not record.games:
        say(["It has not appeared in a game yet."], "  ")
        return
    for tally in record.tallies:
        say([tally.line], "  ")
        partners = list(tally.partners.items())[:PARTNERS_SHOWN]
        say((f"{times} × {label}" for label, times in partners), "    ")
        _show_rest(len(tally.partners) - PARTNERS_SHOWN)
    say([f"Games it appeared in: {len(record.games):,}"], "  ")
    show_game_rows(record.games[:GAMES_SHOWN], "    ")
    _show_rest(len(record.games) - GAMES_SHOWN)


def _show_rest(left_out: int) -> None:
    if left_out > 0:
        say([f"... and {left_out:,} more; --json lists them all."], "    ")


def show_scan(scan: Scan, as_json: bool) -> None:
    show_warnings(scan.warnings)
    if as_json:
        cards = list(map(_document, scan.cards))
        warnings = list(map(worded, scan.warnings))
        show_json({"cards": cards, "spaces": scan.spaces, "warnings": warnings})
        return
    for space in scan.spaces:
        say([f"The line-up board's mark for space {space}, which is not a card."])
    for index, found in enumerate(scan.cards):
        if index or scan.spaces:
            print()
        _show_card(found)
