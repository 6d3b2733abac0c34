"""What the pages about the past show: a card's record, the list of games, and one game's log."""

from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import SPACE_CODES, in_type, looks_like_code, parse_code
from pnp.records import exports
from pnp.records.game import AnyGame
from pnp.records.history import card_record, wins_table
from pnp.records.rules import rules_of
from pnp.table.handovers import handovers_of
from pnp.table.house import House
from pnp.table.scene import Visitor

_GAMES_LISTED = 100


class NotFound(Refusal):
    """An address that leads to no card, game or page."""


class LogLine(NamedTuple):
    version: int
    at: str
    told: list[Markup]
    undone: bool = False


def read_code(typed: str) -> str:
    try:
        return parse_code(typed.removesuffix("/"))
    except PnpError:
        if looks_like_code(typed):
            reason = Phrase('"{typed}" is mistyped. Compare it with the card.', typed=typed[:40])
        else:
            reason = Phrase(
                '"{typed}" is not a card code. A code has nine letters and digits, and is printed '
                "beside the QR.",
                typed=typed[:40],
            )
        raise NotFound(reason) from None


def card_page(house: House, visitor: Visitor, typed: str) -> tuple[str, dict[str, Any]]:
    """The template for a code, and what it needs."""
    code = read_code(typed)
    if code in SPACE_CODES:
        return "space", {"space": SPACE_CODES[code]}
    house.shelf.refresh(code)
    deck = house.shelf.deck_of(code, visitor.card_language, house.records)
    if deck is None:
        raise NotFound(
            Phrase(
                "No deck on this computer has the card {code}. Build its deck here once, and it "
                "will be known.",
                code=in_type(code),
            )
        )
    return "card", {
        "deck": deck,
        "card": deck.by_code[code],
        "record": card_record(house.records, code),
        "remembered": house.shelf.find(code, visitor.card_language) is None,
    }


def games_page(house: House) -> dict[str, Any]:
    games = house.records.games()
    return {"games": games[:_GAMES_LISTED], "wins": wins_table(games)}


def stored_game(house: House, game_id: str) -> AnyGame:
    return house.records.game(rules_of(house.records.kind_of(game_id)), game_id)


def log_page(house: House, visitor: Visitor, game_id: str) -> dict[str, Any]:
    """The log as the whole table may see it, whoever asks."""
    game = stored_game(house, game_id)
    game = replace(game, deck=house.deck(game, visitor))
    standing = {line.version for line in game.standing}
    voice = house.voice(visitor, game.deck)
    lines = [
        LogLine(
            line.version,
            line.at,
            list(map(voice.say, game.tell(line).lines)),
            undone=line.action == "enter" and line.version not in standing,
        )
        for line in game.log
    ]
    lines += [LogLine(each.version, each.at, [voice.say(each.told)]) for each in handovers_of(game)]
    return {
        "game": {"id": game.id, "kind": game.rules.kind, "started": game.started},
        "summary": game.summary,
        "bg_stats": game.summary.over and exports.bg_stats_link(game),
        "lines": sorted(lines, key=lambda line: line.version)[::-1],
    }
