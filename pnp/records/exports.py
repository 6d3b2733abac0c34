"""Games as other programs take them: JSON, CSV and a link for BG Stats. No secret is in them."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from msgspec import to_builtins

from pnp.base.cache import digest
from pnp.base.phrases import Phrase, Refusal
from pnp.games.names import folded
from pnp.records.game import AnyGame
from pnp.records.rules import KINDS

FORMAT = 1
BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="


def log_document(game: AnyGame, viewer: str | None = None) -> list[dict[str, Any]]:
    """Every line of the log. `counts` is true of the entries that have not been undone."""
    standing = {line.version for line in game.standing}
    document = []
    for line in game.log:
        telling = game.tell(line, viewer)
        document.append(
            {
                "version": line.version,
                "at": line.at,
                "action": line.action,
                "counts": line.version in standing,
                "turn": game.rules.summary(line.step.after).turn,
                "text": " ".join(map(str, telling.lines)),
                "entry": telling.facts,
            }
        )
    return document


def game_document(game: AnyGame) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": game.id,
        "kind": game.rules.kind,
        "deck": game.deck.id,
        "started": game.started,
        **to_builtins(game.summary),
        "log": log_document(game),
    }


def _columns(facts: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in facts.items():
        if isinstance(value, Mapping):
            yield from _columns(value, f"{prefix}{key}: ")
        elif isinstance(value, list | tuple):
            yield prefix + key, ", ".join(map(str, value))
        else:
            yield prefix + key, value


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula; an apostrophe stops that."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def csv_table(games: Iterable[AnyGame]) -> str:
    """One row for each entry that counts."""
    rows = [
        {"game": game.id, "at": line["at"], "turn": line["turn"], "text": line["text"]}
        | dict(_columns(line["entry"]))
        for game in games
        for line in log_document(game)
        if line["counts"]
    ]
    header = dict.fromkeys(["game", "at", "turn", *(key for row in rows for key in row)])
    header["text"] = header.pop("text", None)
    table = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot find a formula inside a cell.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_as_text, header))
    writer.writerows([_as_text(row.get(key)) for key in header] for row in rows)
    return table.getvalue()


def bg_stats_link(game: AnyGame) -> str:
    summary = game.summary
    if not summary.over:
        raise Refusal(Phrase("BG Stats takes only finished games, and this one is still on."))
    started, ended = map(datetime.fromisoformat, (game.started, game.standing[-1].at))
    no_points = all(standing.score is None for standing in summary.standings)
    play = {
        "sourceName": "pnp",
        "sourcePlayId": digest(game.id, game.started, *summary.players),
        "playDate": f"{started.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": round((ended - started).total_seconds() / 60),
        "game": {
            "name": KINDS[game.rules.kind].title,
            "sourceGameId": game.rules.kind,
            "highestWins": True,
            "noPoints": no_points,
        },
        "players": [
            {
                "name": standing.name,
                "sourcePlayerId": folded(standing.name),
                **({} if no_points else {"score": standing.score}),
                "rank": standing.rank,
                "winner": standing.name in summary.winners,
                "startPlayer": standing.name == summary.first,
            }
            for standing in summary.standings
        ],
    }
    return BG_STATS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
