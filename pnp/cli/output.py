"""How every command prints: results on stdout, errors and warnings on stderr."""

import json
import re
import sys
from collections import Counter
from collections.abc import Sequence

from pnp.base.errors import Advice, Option, Problem
from pnp.base.terminal import printable

_MOST_OF_A_KIND, _EXAMPLES = 10, 3


def show_json(document: object) -> None:
    print(json.dumps(document, ensure_ascii=False))


def as_flag(option: Option) -> str:
    flag = f"--{option.name.replace('_', '-')}"
    if option.value is None:
        return flag
    is_plain = re.fullmatch(r"[\w.,:/+=@%-]+", str(option.value))
    return f"{flag} {option.value}" if is_plain else f'{flag} "{option.value}"'


def worded(problem: Problem | Advice | str) -> str:
    return problem if isinstance(problem, str) else problem.worded(as_flag)


def show_errors(problems: Sequence[Problem | str]) -> None:
    for problem in problems:
        print(f"Error: {printable(worded(problem))}", file=sys.stderr)
    if len(problems) > 1:
        print(f"{len(problems)} problems.", file=sys.stderr)


def show_warnings(problems: Sequence[Problem | str]) -> None:
    """Many of one kind are summed up in a line, so that they do not bury the others."""
    totals = Counter(each.kind for each in problems if isinstance(each, Problem))
    seen: Counter[str] = Counter()
    for problem in problems:
        kind = problem.kind if isinstance(problem, Problem) else ""
        seen[kind] += 1
        if totals[kind] <= _MOST_OF_A_KIND or seen[kind] <= _EXAMPLES:
            print(f"Warning: {printable(worded(problem))}", file=sys.stderr)
        if totals[kind] > _MOST_OF_A_KIND and seen[kind] == totals[kind]:
            more = f"and {totals[kind] - _EXAMPLES:,} more of this kind ({kind})"
            print(f"Warning: {more}. pnp check --json lists them all.", file=sys.stderr)


def show_notes(notes: Sequence[Advice]) -> None:
    for note in notes:
        print(printable(worded(note)))
