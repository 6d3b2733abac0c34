"""Printing the past: one game's log, the list of games, and exports."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from pnp.base.errors import PnpError
from pnp.base.files import place_of, write_whole
from pnp.cli.output import show_json
from pnp.cli.scorekeeper.columns import show_table
from pnp.cli.scorekeeper.front import Front, say
from pnp.games.names import listed
from pnp.records import exports
from pnp.records.game import AnyGame
from pnp.records.history import wins_table
from pnp.records.rules import KINDS
from pnp.records.store import Listed, Records

NEWEST = 20


def when(at: str) -> str:
    return at[:16].replace("T", " ")


def show_log(front: Front[Any, Any, Any], game: AnyGame, as_json: bool = False) -> None:
    if as_json:
        show_json({**front.document(game), "log": exports.log_document(game)})
        return
    players = listed(game.rules.summary(game.rules.start(game.setup)).players)
    say([f"Game {game.id}, started {when(game.started)} by {players}."])
    standing = {line.version for line in game.standing}
    for line in game.log:
        first, *rest = game.tell(line).lines
        undone = line.action == "enter" and line.version not in standing
        say([f"{line.at[11:16]}  {'(undone) ' if undone else ''}{first}"])
        say(() if undone else rest, " " * 9)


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


def show_game_rows(games: Sequence[Listed], indent: str = "") -> None:
    rows = [("Game", "Started", "Turns", "Result", "Players")]
    for game in games:
        summary = game.summary
        ending = f"{listed(summary.winners)} won" if summary.winners else "no winner"
        result = ending if summary.over else "in play"
        rows.append(
            (game.id, when(game.started), str(summary.turn), result, listed(summary.players))
        )
    show_table(rows, indent)


def show_games(kind: str, every: bool, as_json: bool) -> None:
    games = Records().games(kind)
    wins = wins_table(games)
    if as_json:
        show_json({"games": list(map(listed_document, games)), "wins": to_builtins(wins)})
        return
    if not games:
        print(f"No games yet. Start one with: pnp {KINDS[kind].command} play")
        return
    show_game_rows(games if every else games[:NEWEST])
    if len(games) > NEWEST and not every:
        print(f"... and {len(games) - NEWEST:,} more. Add --all to list them.")
    if wins:
        print()
        rows = [(row.name, str(row.wins), str(row.played)) for row in wins]
        show_table([("Player", "Wins", "Games finished"), *rows])


def export_games(
    front: Front[Any, Any, Any],
    game_id: str | None,
    every: bool,
    form: str,
    out: Path | None,
    as_json: bool,
) -> None:
    records = Records()
    if out and out.resolve() == records.database.path.resolve():
        raise PnpError("these are the records themselves. Choose another name.", place_of(out))
    ids = [game.id for game in reversed(records.games(front.rules.kind))] if every else [game_id]
    games = [records.game(front.rules, each) for each in ids]
    if form == "csv":
        text = exports.csv_table(games)
    elif form == "bgstats":
        finished = [game for game in games if game.summary.over or not every]
        text = "".join(f"{exports.bg_stats_link(game)}\n" for game in finished)
    else:
        documents = [front.document(game) | exports.game_document(game) for game in games]
        document = {"format": exports.FORMAT, "games": documents} if every else documents[0]
        text = json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    if out:
        write_whole(out, text.encode("utf-8-sig" if form == "csv" else "utf-8"))
        if as_json:
            show_json({"files": [{"path": str(out), "role": form}]})
        else:
            say([f"Wrote {out}"])
    elif as_json and form != "json":
        show_json({form: text.rstrip()})
    else:
        sys.stdout.write(text.replace("\r\n", "\n"))
