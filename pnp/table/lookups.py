"""What the pages for looking up show: a card, a box's rules and cards, and the games played."""

from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import in_type, looks_like_code, parse_code
from pnp.records import exports
from pnp.records.cards import KeptDeck, keep_deck
from pnp.records.game import AnyPlay
from pnp.records.history import card_record, wins_table
from pnp.records.names import in_ascii
from pnp.table.companion import Companion
from pnp.table.pictures import reads_marks
from pnp.table.shelf import deck_key
from pnp.table.snapshot import Visitor
from pnp.typeset.errors import cjk_install_command
from pnp.typeset.typecase import cjk_installed

_GAMES_LISTED = 100
_CJK = ("ja", "ko", "zh")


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
    found = shelf.find(code, language)
    return "card", {
        **_boxed(companion, deck),
        "text": found[1].shown("text") if found else deck.by_code[code].fields.get("text", ""),
        "marks": found and reads_marks(*found),
        "fonts_wanted": _fonts_wanted(language),
        "card": deck.by_code[code],
        "record": card_record(companion.records, companion.games, code),
        "remembered": found is None,
    }


def _fonts_wanted(language: str) -> str:
    """The command that installs the fonts for cards in this language, if they are missing."""
    return cjk_install_command() if language[:2] in _CJK and not cjk_installed() else ""


def _boxed(companion: Companion, deck: KeptDeck) -> dict[str, Any]:
    folder = f"{deck.game}/" if deck.game in companion.games else ""
    return {"deck": deck, "deck_pages": f"{folder}game.html"}


def box_page(companion: Companion, visitor: Visitor, key: str | None) -> dict[str, Any]:
    """The deck that is asked for, or else the one on the table, or else the first."""
    shelf, play, language = companion.shelf, companion.snapshot().play, visitor.card_language
    asked = next((each for each in shelf.decks if deck_key(each) == key), None)
    if play and not asked:
        deck = companion.deck(play, visitor)
    else:
        deck = shelf.translated(keep_deck(asked or shelf.decks[0]), language)
    found = shelf.find(deck.cards[0].code, language, deck.id)
    texts = found[0].texts if found else {}
    rules = {key: each for key, each in texts.items() if key.startswith("rules.")}
    return _boxed(companion, deck) | {"rules": rules}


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
