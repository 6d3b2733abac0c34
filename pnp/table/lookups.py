"""What the pages about the past show: a card's record, the list of games, and one game's log."""

from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import in_type, looks_like_code, parse_code
from pnp.records import exports
from pnp.records.game import AnyPlay
from pnp.records.history import card_record, wins_table
from pnp.records.names import in_ascii
from pnp.table.companion import Companion
from pnp.table.snapshot import Visitor

_GAMES_LISTED = 100


class NotFound(Refusal):
    """An address that leads to no card, game or page."""


class LogLine(NamedTuple):
    at: str
    told: list[Markup]
    undone: bool = False


def read_code(typed: str) -> str:
    try:
        return parse_code(in_ascii(typed).removesuffix("/"))
    except PnpError:
        if looks_like_code(in_ascii(typed)):
            reason = Phrase('"{typed}" is mistyped. Compare it with the card.', typed=typed[:40])
        else:
            reason = Phrase(
                '"{typed}" is not a card code. A code has nine letters and digits, and is printed '
                "beside the QR.",
                typed=typed[:40],
            )
        raise NotFound(reason) from None


def deck_on_table(companion: Companion) -> str | None:
    play = companion.snapshot().play
    return play.deck.id if play else None


def card_page(companion: Companion, visitor: Visitor, typed: str) -> tuple[str, dict[str, Any]]:
    """The template for a code, and what it needs."""
    code = read_code(typed)
    for kind, game in companion.games.items():
        if code in game.marks:
            return f"{kind}/mark", {"mark": game.marks[code]}
    shelf, language = companion.shelf, visitor.card_language
    shelf.refresh(code)
    deck = shelf.deck_of(code, language, companion.records, deck_on_table(companion))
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
        "record": card_record(companion.records, companion.games, code),
        "remembered": shelf.find(code, language) is None,
    }


def games_page(companion: Companion, before: str) -> dict[str, Any]:
    """`older` is what to give as `before` for the next page, if there is one."""
    games = companion.records.games()
    ids = [game.id for game in games]
    shown = games[ids.index(before) + 1 if before in ids else 0 :][:_GAMES_LISTED]
    older = shown[-1].id if shown and shown[-1] is not games[-1] else None
    return {"games": shown, "older": older, "wins": wins_table(games)}


def stored_play(companion: Companion, play_id: str, visitor: Visitor | None = None) -> AnyPlay:
    """With its cards as they were stored, or in a visitor's language."""
    if (game := companion.games.get(companion.records.kind_of(play_id))) is None:
        raise NotFound(Phrase("There is no such page."))
    play = companion.records.play(game, play_id)
    return replace(play, deck=companion.deck(play, visitor)) if visitor else play


def log_page(companion: Companion, visitor: Visitor, play_id: str) -> dict[str, Any]:
    """The log as the whole table may see it, whoever asks."""
    play = stored_play(companion, play_id, visitor)
    standing = {line.version for line in play.standing}
    say = companion.translator(visitor, play.deck).say
    lines = [
        LogLine(line.at, told, line.action == "enter" and line.version not in standing)
        for line in sorted((*play.log, *play.asides), key=lambda line: line.version)
        if (told := list(map(say, play.tell(line).lines)))
    ]
    return {
        "game": {"id": play.id, "title": play.deck.title, "started": play.started},
        "summary": play.summary,
        "bg_stats": play.summary.over and exports.bg_stats_link(play),
        "lines": lines[::-1],
    }
