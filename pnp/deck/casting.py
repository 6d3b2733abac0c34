"""The roles of a table's columns: those that the user chose, and as much guess as is safe.

A table that names its cards in `title`, or has no names, keeps every other column off the card
unless asked: it may hold answers or a designer's notes.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pnp.base.errors import Advice, Option, PnpError, Problems, did_you_mean
from pnp.base.folders import bundled
from pnp.deck.columns import Column, as_lines, describe, is_colour
from pnp.deck.guess import Chosen
from pnp.deck.guess_game_cards import captions, name_column
from pnp.deck.guessing import COPIES, count_column, guess_roles
from pnp.deck.headers import column_name
from pnp.deck.lines import some_of
from pnp.deck.nearby import Nearby
from pnp.deck.quizzes import choice_labels, packing
from pnp.deck.roles import NO_ROLES, Roles, role_named
from pnp.deck.tables import Row, Table

_OWN_NAMES = ("title", "text", "image", "colour")
_BACK_NAMES = {"back_image": "back_image", "back_text": "back"}
_FEW_STATS = 6
_SINGLE = ("image", "colour", "back_image", "count", "id")


@lru_cache(maxsize=64)
def is_bundled(template: str | None) -> bool:
    return template in {path.stem for path in bundled("templates").glob("*.toml")}


def headings_in(columns: Mapping[str, str]) -> set[str]:
    parts = (part for written in columns.values() for part in (written, *written.split("+")))
    return {column_name(part) for part in parts if not part.strip().isdecimal()}


def _headings(table: Table) -> dict[str, str]:
    """By field. A column with no heading of its own goes by its number."""
    typed = table.headings or [str(number) for number in range(1, len(table.fields) + 1)]
    return {name: " ".join(typed[at].split()) for at, name in enumerate(table.fields) if name}


def _given(columns: Mapping[str, str], table: Table) -> Chosen:
    headings = _headings(table)
    by_heading: dict[str, list[str]] = {}
    for name, heading in headings.items():
        by_heading.setdefault(column_name(heading), []).append(name)
    by_number = {str(number): name for number, name in enumerate(table.fields, 1) if name}

    def fields(written: str) -> list[str]:
        name = column_name(written)
        if found := by_heading.get(name) or [name] * (name in headings):
            return found
        if name in by_number:
            return [by_number[name]]
        if "+" in name:
            return [each for part in written.split("+") if part.strip() for each in fields(part)]
        hint = did_you_mean(written.strip(), headings.values())
        advice = Advice(
            Option("columns"), f' names "{written.strip()}", which is not a column. {hint}'
        )
        raise PnpError(advice, table.place, kind="unknown-column")

    given = {}
    for written, named in columns.items():
        role = role_named(written)
        given[role] = tuple(dict.fromkeys(fields(named))) if named.strip() else ()
        if role in _SINGLE and len(given[role]) > 1:
            raise PnpError(
                f'the {role} takes one column, and "{named}" is several. Name one, or give its '
                "number.",
                table.place,
                kind="bad-option",
            )
    return given


def cast(
    table: Table,
    rows: Sequence[Row],
    columns: Mapping[str, str],
    template: str | None,
    folder: Path,
    problems: Problems,
    own: Collection[str] = (),
) -> Roles:
    """There is no guess without a `template`, and none of counts for one of the user's own.

    Nor is a column in `own` a count: the template prints it.
    """
    headings, nearby = _headings(table), Nearby(folder)
    given = _given(columns, table)
    chosen, offered, described = dict(given), {}, []
    if template is not None and not set(headings) <= {"id", "title", "text", "image", "count"}:
        described = describe(rows, headings)
        is_whole = table.is_export or _lacks_names(described)
        if is_bundled(template) and "count" not in given:
            spare = [each for each in described if each.name not in own]
            chosen |= _counts(table, rows, spare, given, is_whole, problems)
        whole = guess_roles(described, chosen, nearby, Path(table.place.file).stem)
        if is_whole:
            chosen = whole
            _leave_off(described, chosen, table, problems if is_bundled(template) else Problems())
        else:
            offered = {role: names for role, names in whole.items() if names != (role,)}
            if is_bundled(template) and any(map(_names_no_colours, described)):
                chosen.setdefault("colour", ())
    elif table.fields == ["text"] and table.header_row and column_name(headings["text"]) not in (
        "text", "body", "description",
    ):  # fmt: skip
        return Roles({"text": ("text",)} | given, headings, frozenset({"text"} - given.keys()))
    used = {name for names in chosen.values() for name in names}
    chosen |= {role: () for role in _OWN_NAMES if role in used and role not in chosen}
    guessed = frozenset(role for role in chosen if role not in given)
    if all(chosen[role] == (role,) for role in guessed):
        chosen, guessed = given, frozenset()
    roles = _with_labels(Roles(chosen, headings, guessed, offered, table.repeated), described)
    if roles.packed and not roles.packed.is_sure:
        message = (
            "the answers are numbers, and are taken to count from 1. If they count from 0, write "
            "letters instead."
        )
        problems.warn(message, table.place, kind="unsure-answer")
    roles = replace(roles, pictures=_pictures(roles, rows, nearby, problems))
    return roles if headings else NO_ROLES


def _counts(
    table: Table,
    rows: Sequence[Row],
    columns: Sequence[Column],
    given: Chosen,
    is_whole: bool,
    problems: Problems,
) -> Chosen:
    if "count" in table.fields:
        if is_whole and any(map(_counts_other_things, columns)):
            message = (
                "the counts are words in many rows, so each card is printed once. To print that "
                "column on the cards, give it another heading."
            )
            problems.warn(message, table.place, kind="bad-count")
            return {"count": ()}
        return {"count": ()} if table.is_export and _repeats_by_count(rows) else {}
    used = {name for names in given.values() for name in names}
    if not (count := count_column(each for each in columns if each.name not in used)):
        return {}
    # A slip in it may stop only a deck that could not be printed without a guess.
    cells = (row.cells.get(count.name) or "1" for row in rows)
    is_sure = not (count.meaning == "amount" and _has_gaps(count))
    return (
        {"count": (count.name,)}
        if is_whole or (is_sure and all(map(COPIES.fullmatch, cells)))
        else {}
    )


def _with_labels(roles: Roles, columns: Sequence[Column]) -> Roles:
    """How the details and stats are best shown, now that it is known which they are."""
    details, stats = roles.columns.get("details", ()), roles.columns.get("stats", ())
    backs = roles.columns.get("back", ())
    named = captions([each for each in columns if each.name in details])
    spare = [each for each in columns if each.name in stats[1:] + details]
    is_crowded = len(stats) > _FEW_STATS and "stats" in roles.guessed
    return replace(
        roles,
        labels=choice_labels(columns, details, "".join(backs[:1])) if details else {},
        packed=packing(columns, details, backs),
        captions={text.name: name.name for text, name in named.items()},
        lists=frozenset(each.name for each in columns if _is_lists(each, roles)),
        sparse=frozenset(each.name for each in spare if is_crowded and each.is_mostly_zero),
    )


def _is_lists(column: Column, roles: Roles) -> bool:
    return column.name in roles.worded and any(as_lines(cell) != cell for cell in column.top)


def _lacks_names(columns: Sequence[Column]) -> bool:
    """Whether the cards would come out blank, or without the names that the table has."""
    filled = {column.name for column in columns}
    # Most of its cards may have nothing that is printed unasked.
    is_blank = sum(each.filled for each in columns if each.name in ("title", "text", "image")) < 0.5
    if "title" in filled:
        return is_blank
    if "text" not in filled and {"front", "back"} <= {column.meaning for column in columns}:
        return True
    return not filled & {"text", "image"} or name_column(columns, strictly=not is_blank) is not None


def _counts_other_things(column: Column) -> bool:
    """Such as a troop's size, which many cards give in words. A slip would be on few."""
    others = {cell for cell in column.cells if not COPIES.fullmatch(cell)}
    is_many = sum(cell in others for cell in column.cells) >= max(3, 0.3 * len(column.cells))
    return column.name == "count" and is_many and not any(each[0].isdigit() for each in others)


def _repeats_by_count(rows: Sequence[Row]) -> bool:
    """Whether a program has already written each card as often as its count says."""
    times = Counter((row.cells.get("count"), *row.cells.values()) for row in rows)
    return len(times) < len(rows) and all(key[0] == str(n) for key, n in times.items())


def _has_gaps(column: Column) -> bool:
    """An amount that some cards lack is more likely a fine or a prize than a count."""
    return column.filled < 1 or any(not cell.strip("0.,") for cell in column.cells)


def _names_no_colours(column: Column) -> bool:
    """Such as W, U and B, which no slip of the pen explains."""
    names = sorted(set(column.cells))[:20] if column.name == "colour" else []
    return len(names) > 2 and not any(map(is_colour, names))


def _leave_off(columns: Sequence[Column], chosen: Chosen, table: Table, problems: Problems) -> None:
    """Keep a column called image or colour from being taken for one, if it is not."""
    used = {name for names in chosen.values() for name in names}
    for column in columns:
        if column.name in _OWN_NAMES:
            chosen.setdefault(column.name, ())
        elif column.name in _BACK_NAMES and column.is_idle:
            chosen.setdefault(_BACK_NAMES[column.name], ())
        is_picture = (column.is_pictures or column.name == "image") and not column.is_idle
        if is_picture and column.name not in used and not chosen.get("image"):
            message = (
                f'the cards have no pictures, as those in the column "{column.heading}", such as '
                f'"{column.cells[0][:80]}", are not in or near its folder. Save them there, and '
                "write their file names."
            )
            # With text and no column called image, a table is sound without any pictures.
            if column.name != "image" and any(each.name == "text" for each in columns):
                problems.note(f"{table.place}: {message}")
            else:
                problems.warn(message, table.place, kind="missing-picture")
            chosen["image"] = ()
            used |= {each.name for each in columns}


def _pictures(
    roles: Roles, rows: Sequence[Row], nearby: Nearby, problems: Problems
) -> dict[str, str]:
    """Where the pictures are that the table names without their folder."""
    names = (*roles.of("image"), *roles.of("back_image"), "back image")
    places = {cell: row.place for row in rows for name in names if (cell := row.cells.get(name))}
    found = {}
    for cell, place in places.items():
        paths = nearby.find(cell)
        if len(paths) > 1:
            problems.error(
                f'several pictures are called "{cell}": {some_of(paths)}. Write its folder too.',
                place,
                kind="missing-picture",
            )
        if paths and paths != [cell]:
            found[cell] = paths[0]
    return found
