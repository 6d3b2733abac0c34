"""How every command prints: results on stdout, errors and warnings on stderr."""

import json
import sys
from collections.abc import Sequence

from pnp.base.errors import Advice, Option, Problem
from pnp.base.terminal import printable as printable


def show_json(document: object) -> None:
    print(json.dumps(document, ensure_ascii=False))


def as_flag(option: Option) -> str:
    flag = f"--{option.name.replace('_', '-')}"
    return flag if option.value is None else f"{flag} {option.value}"


def worded(problem: Problem | Advice | str) -> str:
    return problem if isinstance(problem, str) else problem.worded(as_flag)


def show_errors(problems: Sequence[Problem | str]) -> None:
    for problem in problems:
        print(f"Error: {printable(worded(problem))}", file=sys.stderr)
    if len(problems) > 1:
        print(f"{len(problems)} problems.", file=sys.stderr)


def show_warnings(problems: Sequence[Problem | str]) -> None:
    for problem in problems:
        print(f"Warning: {printable(worded(problem))}", file=sys.stderr)


def show_notes(notes: Sequence[Advice]) -> None:
    for note in notes:
        print(printable(worded(note)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
