"""Conditions: tests of a card's fields, joined by `and` and `or`."""

import operator
import re
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from pnp.base.errors import PnpError
from pnp.render.notation import Placeholder, field_name, placeholders

MOST_TESTS = 50
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

_EQUALITIES = ("=", "==", "!=")
_COMPARISON = re.compile(r"(.+?)(?:\s*(!=|<=|>=|==|=|<|>)|\s(has|lacks)\s)(.*)", re.DOTALL)
# Braces, and quotes round a compared word, keep their contents from being split.
_JOINT = re.compile(
    r"""\{[^{}]*\}|(?:[=<>]|\shas|\slacks)\s*(?:"[^"]*"|'[^']*')|(?<=\s)(and|or)(?=\s|$)""", re.I
)


class Test(NamedTuple):
    name: str
    """A field, or with braces in it, a sum of fields."""
    sign: str
    others: tuple[str, ...]
    """What it is compared with. Any one will do."""
    negated: bool

    @property
    def is_sum(self) -> bool:
        return "{" in self.name

    def matches(self, value: str, other: str) -> bool:
        """Whether the words agree, for a sign that is none of `ORDERS`."""
        value, other = value.strip().casefold(), other.strip().casefold()
        if self.sign in ("has", "lacks"):
            return other in value.replace(",", " ").split()
        return value == other


Condition = tuple[tuple[Test, ...], ...]
"""It holds when every test of any one group does."""


class Vocabulary(NamedTuple):
    """What tells `kind = salt and pepper` from `kind = fire and image`."""

    fields: Collection[str]
    has_cell: Callable[[str, str], bool]
    """Whether any card has these words for this field."""


_NO_WORDS = Vocabulary((), lambda *_: False)


def _unquoted(text: str) -> str:
    return text.strip().strip("'\"")


def _test(text: str, whole: str) -> Test:
    negated = text.strip().lower().startswith("not ")
    body = text.strip()[4:] if negated else text
    name, sign, other = body.strip(), "", ""
    if match := _COMPARISON.fullmatch(body):
        name, sign, other = match[1].strip(), match[2] or match[3], _unquoted(match[4])
    if not (sign and "{" in name and re.search("[-+*/]", re.sub(r"\{[^{}]*\}", "", name))):
        name = field_name(name.strip("{}"))
    if not name:
        raise PnpError(
            f'"{whole}" is not a condition. Write it like "image" or "kind = fire and cost > 2".',
            kind="bad-condition",
        )
    return Test(name, sign, (other,), negated != (sign in ("!=", "lacks")))


def _parts(text: str) -> list[str]:
    """Tests and the words that join them, in turn."""
    parts, start = [], 0
    for match in _JOINT.finditer(text):
        if match[1]:
            parts += [text[start : match.start()], match[1]]
            start = match.end()
    if len(parts) >= 2 * MOST_TESTS:
        raise PnpError(f"a condition may have {MOST_TESTS} parts at most.", kind="over-limit")
    return [*parts, text[start:]]


def _longest_test(parts: list[str], whole: str, words: Vocabulary) -> tuple[Test, int]:
    """The first test and how many parts it takes: a column or a cell may have "and" in it."""
    for end in range(len(parts), 1, -2):
        test = _test("".join(parts[:end]), whole)
        in_name = not test.sign or not _COMPARISON.fullmatch("".join(parts[: end - 2]))
        in_cell = test.sign in _EQUALITIES and words.has_cell(test.name, test.others[0])
        if test.name in words.fields and (in_name or in_cell):
            return test, end
    return _test(parts[0], whole), 1


def _with_word(last: Test, joint: str, word: str, words: Vocabulary) -> list[Test] | None:
    """What becomes of a test that is followed by a word which names no field."""
    if not last.sign or last.sign in ORDERS:
        return None
    if joint == "or":
        return [last._replace(others=(*last.others, word))]
    if last.sign in ("has", "lacks"):
        return [last, last._replace(others=(word,))]
    if get_close_matches(field_name(word), words.fields, 1, 0.75):
        return None
    return [last._replace(others=(*last.others[:-1], f"{last.others[-1]} and {word}"))]


def read_condition(text: str, words: Vocabulary) -> Condition:
    """Read `image`, `not image`, `kind = fire or water` or `cost > 3 and traits has {trait}`."""
    parts, joint = _parts(text), "or"
    groups: list[list[Test]] = []
    while True:
        test, taken = _longest_test(parts, text, words)
        bare = groups and not (test.sign or test.negated or test.name in words.fields)
        if bare and (tests := _with_word(groups[-1][-1], joint, _unquoted(parts[0]), words)):
            groups[-1][-1:] = tests
        elif joint == "or":
            groups.append([test])
        else:
            groups[-1].append(test)
        if taken == len(parts):
            return tuple(map(tuple, groups))
        joint, parts = parts[taken].lower(), parts[taken + 1 :]


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Condition:
    """As it reads when nothing is known of the table."""
    return read_condition(text, _NO_WORDS)


def has_joint(text: str) -> bool:
    return len(_parts(text)) > 1


def listed(written: str | list[str]) -> list[str]:
    return [written] if isinstance(written, str) else written


def read_in(condition: Condition) -> Iterator[Placeholder]:
    for test in (test for group in condition for test in group):
        yield from placeholders(test.name) if test.is_sum else [Placeholder(test.name, None)]
        for other in test.others:
            yield from placeholders(other)
