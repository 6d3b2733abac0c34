"""Printing the past: the list of games, and exports."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from pnp.base.errors import PnpError
from pnp.base.files import place_of, write_whole
from pnp.base.terminal import say, show_table
from pnp.cli.output import show_json
from pnp.games.prompt import when
from pnp.records import exports
from pnp.records.game import AnyGame, AnyPlay
from pnp.records.history import wins_table
from pnp.records.names import listed
from pnp.records.store import Listed, Records

NEWEST = 20


def listed_document(game: Listed) -> dict[str, Any]:
    summary = game.summary
    return {
        "game": game.id,
        "kind": game.kind,
        "started": game.started,
        "phase": summary.phase,
        "turn": summary.turn,
        "players": summary.players,
        "winners": summary.winners,
    }


def show_game_rows(games: Sequence[Listed], margin: str = "") -> None:
    rows = [("Game", "Started", "Turns", "Result", "Players")]
    for game in games:
        summary = game.summary
        ending = f"{listed(summary.winners)} won" if summary.winners else "no winner"
        result = ending if summary.over else "in play"
        rows.append(
            (game.id, when(game.started), str(summary.turn), result, listed(summary.players))
        )
    show_table(rows, margin)


def show_games(game: AnyGame, every: bool, as_json: bool) -> None:
    games = Records().games(game.kind)
    wins = wins_table(games)
    if as_json:
        show_json({"games": list(map(listed_document, games)), "wins": to_builtins(wins)})
        return
    if not games:
        print(f"No games yet. Start one with: pnp {game.command} play")
        return
    show_game_rows(games if every else games[:NEWEST])
    if len(games) > NEWEST and not every:
        print(f"... and {len(games) - NEWEST:,} more. Add --all to list them.")
    if wins:
        print()
        rows = [(row.name, str(row.wins), str(row.played)) for row in wins]
        show_table([("Player", "Wins", "Games finished"), *rows])


def _json_text(plays: Iterable[AnyPlay], every: bool) -> str:
    """One game at a time, since a thousand of them as values would fill the memory."""
    documents = (play.status | exports.game_document(play) for play in plays)
    texts = (json.dumps(each, ensure_ascii=False, indent=2) for each in documents)
    if not every:
        return f"{next(texts)}\n"
    games = ",\n".join("    " + text.replace("\n", "\n    ") for text in texts)
    inside = f"\n{games}\n  " if games else ""
    return f'{{\n  "format": {exports.FORMAT},\n  "games": [{inside}]\n}}\n'


def export_games(
    game: AnyGame, play_id: str | None, every: bool, form: str, out: Path | None, as_json: bool
) -> None:
    records = Records()
    if out and out.resolve() == records.database.path.resolve():
        message = "these are the records themselves. Choose another name."
        raise PnpError(message, place_of(out), kind="cannot-write")
    ids = [each.id for each in reversed(records.games(game.kind))] if every else [play_id]
    plays = (records.play(game, each) for each in ids)
    text = ""
    if form == "csv":
        text = exports.csv_table(plays)
    elif form == "bgstats":
        finished = (play for play in plays if play.summary.over or not every)
        text = "".join(f"{exports.bg_stats_link(play)}\n" for play in finished)
    elif form == "json":
        text = _json_text(plays, every)
    if out:
        encoding = "utf-8-sig" if form == "csv" else "utf-8"
        write_whole(out, exports.workbook(plays) if form == "xlsx" else text.encode(encoding))
        if as_json:
            show_json({"files": [{"path": str(out), "role": form}]})
        else:
            say([f"Wrote {out}"])
    elif as_json and form != "json":
        show_json({form: text.rstrip()})
    else:
        sys.stdout.write(text.replace("\r\n", "\n"))
