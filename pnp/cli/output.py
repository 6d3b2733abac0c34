"""How every command prints: results on stdout, errors and warnings on stderr."""

import json
import sys
from collections.abc import Sequence

from pnp.base.errors import Option, Problem

# A user's file must not be able to send the terminal escape sequences, or to reverse its lines.
_DIRECTION_OVERRIDES = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_CONTROLS = {
    **{code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"},
    **dict.fromkeys(_DIRECTION_OVERRIDES, ""),
}


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def show_json(document: object) -> None:
    print(json.dumps(document, ensure_ascii=False))


def as_flag(option: Option) -> str:
    flag = f"--{option.name.replace('_', '-')}"
    return flag if option.value is None else f"{flag} {option.value}"


def worded(problem: Problem | str) -> str:
    return problem if isinstance(problem, str) else problem.worded(as_flag)


def show_errors(problems: Sequence[Problem | str]) -> None:
    for problem in problems:
        print(f"Error: {printable(worded(problem))}", file=sys.stderr)
    if len(problems) > 1:
        print(f"{len(problems)} problems.", file=sys.stderr)


def show_warnings(problems: Sequence[Problem | str]) -> None:
    for problem in problems:
        print(f"Warning: {printable(worded(problem))}", file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
