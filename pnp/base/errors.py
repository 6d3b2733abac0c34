"""Bad input, kept as values with a kind and a place until a front puts them into words."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Option:
    """A choice that the user can make, which each front names in its own way."""

    name: str
    """As a Python keyword: `back_offset`."""
    value: str | int | None = None


NameOption = Callable[[Option], str]


def as_keyword(option: Option) -> str:
    if option.value is None:
        return option.name
    value = f'"{option.value}"' if isinstance(option.value, str) else option.value
    return f"{option.name}={value}"


class Advice(tuple[str | Option, ...]):
    """A message that names options: `Advice("Use a larger ", Option("paper"), ".")`."""

    def __new__(cls, *parts: str | Option) -> "Advice":
        return super().__new__(cls, parts)

    def __getnewargs__(self) -> tuple[str | Option, ...]:
        return tuple(self)

    def worded(self, name: NameOption = as_keyword) -> str:
        return "".join(part if isinstance(part, str) else name(part) for part in self)


@dataclass(frozen=True, slots=True)
class Place:
    """Where something was written: `Place("impressions.csv").at_row(12)`."""

    file: str
    spot: str = ""
    row: int | None = None
    column: str | None = None
    option: Option | None = None
    """In place of a file, for a value that was given as an option."""

    def at(self, spot: str) -> "Place":
        return replace(self, spot=self._inside(spot))

    def at_row(self, row: int) -> "Place":
        return Place(self.file, self._inside(f"row {row}"), row, self.column)

    def at_line(self, line: int) -> "Place":
        return Place(self.file, self._inside(f"line {line}"), line, self.column)

    def at_column(self, column: str, *others: str) -> "Place":
        """`others` are columns that may be at fault instead."""
        spot = self._inside(f"column {' or '.join((column, *others))}")
        return Place(self.file, spot, self.row, column)

    def _inside(self, spot: str) -> str:
        return f"{self.spot}, {spot}" if self.spot else spot

    def worded(self, name: NameOption = as_keyword) -> str:
        start = name(self.option) if self.option else self.file
        return f"{start}, {self.spot}" if self.spot else start

    def __str__(self) -> str:
        return self.worded()


def in_option(name: str, value: str | int | None = None) -> Place:
    return Place("", option=Option(name, value))


@dataclass(frozen=True, slots=True)
class Problem:
    """One thing that is wrong. `str(problem)` is a whole line: the place, then the message."""

    kind: str
    """A lasting word, such as `missing-picture`."""
    severity: Severity
    advice: Advice
    places: tuple[Place, ...] = ()
    """From the outside in: the line that names a file, then the spot in that file."""

    @property
    def message(self) -> str:
        return self.advice.worded()

    @property
    def file(self) -> str | None:
        return self._innermost.file or None

    @property
    def row(self) -> int | None:
        return self._innermost.row

    @property
    def column(self) -> str | None:
        return self._innermost.column

    @property
    def _innermost(self) -> Place:
        return self.places[-1] if self.places else Place("")

    def under(self, place: Place | None) -> "Problem":
        return replace(self, places=(place, *self.places)) if place else self

    def worded(self, name: NameOption = as_keyword) -> str:
        return ": ".join((*(place.worded(name) for place in self.places), self.advice.worded(name)))

    def __str__(self) -> str:
        return self.worded()


Message = str | Advice
CONTRADICTION = "contradictory-options"
"""The kind of a problem that a command line counts as a wrong use of the command."""


def problem(
    message: Message, place: Place | None = None, *, kind: str, severity: Severity = "error"
) -> Problem:
    advice = Advice(message) if isinstance(message, str) else message
    return Problem(kind, severity, advice, (place,) if place else ())


class PnpError(Exception):
    """Input that cannot be used. `problems` lists all that is wrong with it."""

    def __init__(self, message: Message, place: Place | None = None, *, kind: str) -> None:
        super().__init__()
        self.problems = [problem(message, place, kind=kind)]

    @staticmethod
    def of(problems: Iterable[Problem], place: Place | None = None) -> "PnpError":
        """Problems that were found earlier, under `place` if it is given."""
        error = PnpError.__new__(PnpError)
        error.problems = [each.under(place) for each in dict.fromkeys(problems)]
        return error

    def __reduce__(self) -> tuple[object, ...]:
        return PnpError.of, (self.problems,)

    @property
    def messages(self) -> tuple[str, ...]:
        return tuple(map(str, self.problems))

    def __str__(self) -> str:
        return "\n".join(self.messages)


class Problems:
    """Gathers errors and warnings, each once, so that one run reports them all."""

    def __init__(self) -> None:
        self._found: dict[Severity, dict[Problem, None]] = {"error": {}, "warning": {}}
        self._notes: dict[Advice, None] = {}

    @property
    def notes(self) -> tuple[Advice, ...]:
        return tuple(self._notes)

    def note(self, message: Message) -> None:
        """Something worth saying that is no fault, such as what was guessed."""
        self._notes[Advice(message) if isinstance(message, str) else message] = None

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(self._found["error"])

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return tuple(self._found["warning"])

    def add(self, *problems: Problem) -> None:
        for each in problems:
            self._found[each.severity][each] = None

    def error(self, message: Message, place: Place | None = None, *, kind: str) -> None:
        self.add(problem(message, place, kind=kind))

    def warn(self, message: Message, place: Place | None = None, *, kind: str) -> None:
        self.add(problem(message, place, kind=kind, severity="warning"))

    @contextmanager
    def gathering(self, place: Place | None = None) -> Iterator[None]:
        """Note a `PnpError` raised inside, under `place` if given, and carry on after the block."""
        try:
            yield
        except PnpError as error:
            self.add(*(each.under(place) for each in error.problems))

    def raise_errors(self, warnings_too: bool = False) -> None:
        if found := self.errors + (self.warnings if warnings_too else ()):
            raise PnpError.of(found)


@contextmanager
def blaming(place: Place) -> Iterator[None]:
    """Put any `PnpError` raised inside under `place`."""
    try:
        yield
    except PnpError as error:
        raise PnpError.of(error.problems, place) from None


def _folded(word: str) -> str:
    """Without capitals or leading zeros: who types male-1 means male-01, not male-61."""
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", word.casefold())


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence offering the nearest choice, or listing them all when none is near."""
    from difflib import get_close_matches

    names = list(dict.fromkeys(choices))
    by_folded = {_folded(name): name for name in names}
    if near := get_close_matches(_folded(word), by_folded, n=1):
        return f'Did you mean "{by_folded[near[0]]}"?'
    if not names:
        return "There are none."
    return f"Choose from: {', '.join(names[:20])}{', ...' if len(names) > 20 else '.'}"
