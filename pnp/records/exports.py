"""Games as JSON, CSV, a workbook to read, and a link for BG Stats. No secret is in them."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from msgspec import to_builtins

from pnp.base.cache import digest
from pnp.base.phrases import Phrase, Refusal
from pnp.records.game import AnyPlay
from pnp.records.names import folded

FORMAT = 1
BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="


def log_document(play: AnyPlay, viewer: str | None = None) -> list[dict[str, Any]]:
    """Every line of the log. `counts` is true of the entries that have not been undone."""
    standing = {line.version for line in play.standing}
    document = []
    for line in play.log:
        telling = play.tell(line, viewer)
        document.append(
            {
                "version": line.version,
                "at": line.at,
                "action": line.action,
                "counts": line.version in standing,
                "turn": play.game.summary(line.step.after).turn,
                "text": " ".join(map(str, telling.lines)),
                "entry": telling.facts,
            }
        )
    return document


def game_document(play: AnyPlay) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": play.id,
        "kind": play.game.kind,
        "deck": play.deck.id,
        "started": play.started,
        **to_builtins(play.summary),
        "log": log_document(play),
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


def csv_table(plays: Iterable[AnyPlay]) -> str:
    """One row for each entry that counts."""
    rows = [
        {"game": play.id, "at": line["at"], "turn": line["turn"], "text": line["text"]}
        | dict(_columns(line["entry"]))
        for play in plays
        for line in log_document(play)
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


def workbook(
    plays: Iterable[AnyPlay], say: Callable[[Phrase], str] = str, right_to_left: bool = False
) -> bytes:
    """The story of each game, one under the other, with the scores after each entry."""
    import xlsxwriter

    file = io.BytesIO()
    as_typed = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with xlsxwriter.Workbook(file, as_typed) as book:
        sheet, row = book.add_worksheet("pnp"), 0
        bold = book.add_format({"bold": True, "bottom": 1})
        sheet.set_column(0, 99, 11, plain := book.add_format({"valign": "top", "text_wrap": True}))
        sheet.set_column(2, 2, 80, plain)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        if right_to_left:
            sheet.right_to_left()
        for play in plays:
            summaries = [play.game.summary(step.after) for step in play.steps]
            scores = [{s.name: s.score for s in each.standings} for each in summaries]
            names = list(dict.fromkeys(n for each in scores for n in each if each[n] is not None))
            title = f"{say(Phrase('Game {n}', n=play.id))} · {play.deck.title}"
            heading = [say(Phrase("Turn")), play.started[:10], title, *names]
            sheet.write_row(row, 0, heading, bold)
            for line, summary, score in zip(play.standing, summaries, scores, strict=True):
                story = "\n".join(map(say, play.tell(line).lines))
                row += 1
                cells = [summary.turn or None, line.at[11:16], story, *map(score.get, names)]
                sheet.write_row(row, 0, cells, plain)
            row += 2
    return file.getvalue()


def bg_stats_link(play: AnyPlay) -> str:
    summary = play.summary
    if not summary.over:
        raise Refusal(Phrase("BG Stats takes only finished games, and this one is still on."))
    started, ended = map(datetime.fromisoformat, (play.started, play.standing[-1].at))
    no_points = all(standing.score is None for standing in summary.standings)
    sent = {
        "sourceName": "pnp",
        "sourcePlayId": digest(play.id, play.started, *summary.players),
        "playDate": f"{ended.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": round((ended - started).total_seconds() / 60),
        "game": {
            "name": play.game.title,
            "sourceGameId": play.game.kind,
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
    return BG_STATS + quote(json.dumps(sent, ensure_ascii=False, separators=(",", ":")), safe="")
