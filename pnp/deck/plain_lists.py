"""A list of lines that holds more than one text for each card: "perro = dog", or Q and A by turns.

Printed codes depend on the lines. So a line is cut only for printing, and lines are joined into
cards only when the user asks.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from pnp.base.errors import Advice, Option, Place, Problems
from pnp.deck.headers import ASKING
from pnp.deck.headings import meaning_of
from pnp.deck.lines import some_of
from pnp.deck.roles import AFTER_QUESTION, AT_SCRIPT, GAP, NO_ROLES, Parts, cut_line
from pnp.deck.scripts import cut_at_script, script_of
from pnp.deck.tables import Row, Table

# Sentences seldom have the first kind on every line. They often have the second.
_MARKS = ("\t", "|", ";", "=>", "->", "→", "~", "^")
_RUN = re.compile(r"([-/\\|#+<>=~^$@%&;:])\1+")
_PUNCTUATION = (" - ", " – ", " — ", " = ", "=", "*", ",", " : ", ": ", ":", GAP)
_CALLED = {"\t": "a tab", GAP: "a gap", AT_SCRIPT: "a change of script"}
_TWO_SIDED = ("basic", "flash", "trivia")
_SAMPLE = 400
_WIDEST = 30
_TERM_CHARACTERS = 40
_LONGEST_BLOCK = 8
_LABEL = re.compile(r"(\w{1,12}) ?\d* ?[:.)：]\s*(?=\S)")
_ANSWERED = re.compile(r"\? [^?]{0,60}[^?.!)]$")
_RULE = re.compile(r"([-=#*_%~])\1{2,}")
_REMARK = re.compile(r"(?:#+|//) |#$")
_BOTH_SIDES = Option("columns", "text=1,back=2")


def _is_asked_for(columns: Mapping[str, str]) -> bool:
    names = (name.strip() for written in columns.values() for name in written.split("+"))
    return any(name.isdecimal() and name != "1" for name in names)


def _cuts(lines: Sequence[str]) -> Iterator[Parts]:
    """Each way to cut nearly all the lines, the likeliest first."""
    words = [line for line in lines if "://" not in line]
    runs = Counter(run for line in words for run in {found[0] for found in _RUN.finditer(line)})
    # Between bars, two of them are only a blank cell.
    likeliest = [
        run
        for run, _ in runs.most_common(1)
        if sum(run[0] in line.replace(run, "") for line in lines) * 2 < len(lines)
    ]
    for separator in (*likeliest, *_MARKS, *_PUNCTUATION):
        rows = [cut_line(line, separator) for line in lines]
        cut = [row for row in rows if len(row) > 1 and row[0].strip() and "".join(row[1:]).strip()]
        # Nobody types a tab into a text, and a title may stand above a short list.
        least = max(2, 0.25 * len(rows)) if separator == "\t" else 0.9 * len(rows)
        if len(cut) >= least or (len(cut) > 4 and cut == rows[1:]):
            times = Counter(map(len, cut))
            common = [width for width, count in times.items() if count >= 0.2 * len(cut)]
            width = (
                min(max(common, default=2), _WIDEST)
                if separator == "," or separator not in _PUNCTUATION
                else 2
            )
            whole = [row for row in cut if len(row) >= width]
            lengths = [median(len(row[at]) for row in whole) for at in range(1, width)]
            yield Parts(separator, width, 1 + lengths.index(max(lengths)), NO_ROLES)
    if sum(bool(_ANSWERED.search(line)) for line in lines) >= 0.8 * len(lines):
        yield Parts(AFTER_QUESTION, 2, 0, NO_ROLES)
    if sum(len(cut_at_script(line)) > 1 for line in lines) >= 0.8 * len(lines):
        yield Parts(AT_SCRIPT, 2, 1, NO_ROLES)


def _is_pairing(parts: Parts, lines: Sequence[str]) -> bool:
    """Whether each line starts with a term or a question of its own, unlike "Dare 3 - hop"."""
    fronts = [cut_line(line, parts.separator)[0].strip() for line in lines]
    if parts.separator == ",":
        return sum(", " in line for line in lines) * 5 < len(lines)
    # Some people type two spaces after each sentence.
    if parts.separator == GAP and sum(each[-1:] in ".!:" for each in fronts) * 2 > len(fronts):
        return False
    different = {re.sub(r"\d", "", each) for each in fronts}
    are_terms = median(map(len, fronts)) <= _TERM_CHARACTERS
    are_questions = sum(each.endswith(ASKING) for each in fronts) * 2 > len(fronts)
    return len(different) >= max(0.8 * len(fronts), 4) and (are_terms or are_questions)


def _ways_to_cut(rows: Sequence[Row]) -> tuple[list[Parts], list[Parts]]:
    """Those that look meant, and all that would do if the user asked."""
    lines = [row.cells["text"] for row in rows[:: len(rows) // _SAMPLE + 1]]
    lines = [line for line in lines if not _REMARK.match(line)] or lines
    cuts = list(_cuts(lines))
    likely = [
        each for each in cuts if each.separator not in _PUNCTUATION or _is_pairing(each, lines)
    ]
    # Two words are as likely to be a name.
    if sum(line.count(" ") == 1 for line in lines) >= 0.8 * len(lines):
        cuts.append(Parts(" ", 2, 1, NO_ROLES))
    return likely, cuts


def _label(line: str) -> str:
    return found[1].lower() if (found := _LABEL.match(line)) else ""


def _starts(rows: Sequence[Row]) -> Iterator[list[int]]:
    """Where the cards would start, by each thing that may mark them."""
    lines = [row.cells["text"] for row in rows]
    labels = list(map(_label, lines))
    if meaning_of(labels[0]) == "front":
        yield [at for at, label in enumerate(labels) if label == labels[0]]
    if lines[0].endswith(ASKING):
        asked = [at for at, line in enumerate(lines) if line.endswith(ASKING)]
        if len({after - before for before, after in pairwise([*asked, len(lines)])}) == 1:
            yield asked
    if answers := [at for at, label in enumerate(labels) if meaning_of(label) == "back"]:
        yield [0, *(at + 1 for at in answers if at + 1 < len(lines))]
    if rules := [at for at, line in enumerate(lines) if _RULE.fullmatch(line)]:
        yield [0, *(at + 1 for at in rules if 0 < at < len(lines) - 1)]
    gaps = [(b.place.row or 0) - (a.place.row or 0) for a, b in pairwise(rows)]
    for least in sorted({gap for gap in gaps if gap > 1}, reverse=True)[:5]:
        yield [0, *(at for at, gap in enumerate(gaps, 1) if gap >= least)]
    if period := _period(lines[:_SAMPLE]):
        yield list(range(0, len(lines), period))


def _period(lines: Sequence[str]) -> int:
    """After how many lines their look repeats, as where two scripts take turns. 0 if never."""
    looks = [script_of(line[0]) for line in lines]
    for period in range(2, min(len(lines) // 4, _LONGEST_BLOCK) + 1):
        usual = [Counter(looks[at::period]).most_common(1)[0] for at in range(period)]
        if len(dict(usual)) > 1 and sum(count for _, count in usual) > 0.95 * len(lines):
            return period
    return 0


def _blocks(rows: Sequence[Row]) -> list[list[Row]] | None:
    least = 1 if meaning_of(_label(rows[0].cells["text"])) == "front" else 3
    for starts in _starts(rows):
        blocks = [
            [row for row in rows[start:end] if not _RULE.fullmatch(row.cells["text"])]
            for start, end in pairwise([*starts, len(rows)])
        ]
        sound = sum(2 <= len(block) <= _LONGEST_BLOCK for block in blocks)
        if sound >= max(0.9 * len(blocks), least) and all(blocks):
            return blocks
    return None


def _joined(table: Table, blocks: Sequence[Sequence[Row]]) -> tuple[Table, list[Row]]:
    """A table whose fronts are the first line of each block, and whose backs the rest."""
    fields = ["column 1", "column 2"]
    sides = ([each.cells["text"] for each in block] for block in blocks)
    joined = [
        Row(block[0].place, dict(zip(fields, (front, "\n".join(back)), strict=True)))
        for block, (front, *back) in zip(blocks, sides, strict=True)
    ]
    return replace(table, fields=fields), joined


def _guessed_cut(parts: Parts, place: Place, problems: Problems) -> Parts | None:
    mark = _CALLED.get(parts.separator, f'"{parts.separator.strip()}"')
    said = f"{place}: the lines have parts, with {mark} between them. "
    # A colon may well follow the name of a party game's card, a task its question, and a
    # translation the words that it belongs beside.
    if parts.separator == AT_SCRIPT or parts.separator.strip() in (":", "?"):
        problems.note(Advice(said, "To put the second on the back, use ", _BOTH_SIDES, "."))
        return None
    problems.note(Advice(said, "To keep them whole, use ", Option("columns", "text=text"), "."))
    return parts


def read_lines(
    table: Table,
    rows: list[Row],
    columns: Mapping[str, str],
    template: str | None,
    problems: Problems,
) -> tuple[Table, list[Row], Parts | None]:
    """The table, with its lines joined if that was asked for, and how to cut them if at all."""
    is_asked = _is_asked_for(columns)
    may_guess = not columns and template in _TWO_SIDED and len(rows) > 1
    if table.fields != ["text"] or table.headings or not rows or not (is_asked or may_guess):
        return table, rows, None
    if remarks := [str(row.place.row) for row in rows if _REMARK.match(row.cells["text"])]:
        problems.note(
            f"{table.place}: printed as cards, though they may be remarks: row "
            f"{some_of(remarks)}. Delete any line that is not a card."
        )
    likely, possible = _ways_to_cut(rows)
    cut = likely[0] if likely and (is_asked or len(rows) > 2) else None
    # The script also changes after a label such as "Q:".
    blocks = _blocks(rows) if cut is None or cut.separator == AT_SCRIPT else None
    if cut and not blocks:
        return table, rows, cut if is_asked else _guessed_cut(cut, table.place, problems)
    if is_asked and blocks:
        return *_joined(table, blocks), None
    if is_asked:
        return table, rows, next(iter(possible), None)
    if blocks:
        groups = f"{len(blocks):,} groups" if len(blocks) > 1 else "a group"
        said = (
            f"{table.place}: each line is printed as a card, though they seem to come in "
            f"{groups}. For a card of each, with its first line on the front, use "
        )
        problems.note(Advice(said, _BOTH_SIDES, "."))
    return table, rows, None


def as_columns(table: Table, rows: Sequence[Row], parts: Parts) -> tuple[Table, list[Row]]:
    """The table that the lines would be if they were cut, for the guess to go by."""
    cut = [Row(row.place, parts.of(row.cells["text"])) for row in rows]
    return replace(table, fields=list(cut[0].cells)), cut
