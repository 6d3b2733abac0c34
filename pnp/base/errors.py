"""Bad input, said so that its author can mend it: the file, the place and the fix."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """Where something was written: `Place("impressions.csv", "row 12")`."""

    file: str
    spot: str = ""

    def at(self, spot: str) -> "Place":
        return Place(self.file, f"{self.spot}, {spot}" if self.spot else spot)

    def __str__(self) -> str:
        return f"{self.file}, {self.spot}" if self.spot else self.file


def located(message: str, place: Place | None) -> str:
    return f"{place}: {message}" if place else message


class PnpError(Exception):
    """Input that cannot be used. The command line prints `messages` and exits 1."""

    def __init__(self, message: str | Iterable[str], place: Place | None = None) -> None:
        messages = [message] if isinstance(message, str) else message
        self.messages = tuple(located(each, place) for each in messages)
        super().__init__("\n".join(self.messages))


class Problems:
    """Gathers errors and warnings, each once, so that one run reports them all."""

    def __init__(self) -> None:
        self._errors: dict[str, None] = {}
        self._warnings: dict[str, None] = {}

    @property
    def errors(self) -> tuple[str, ...]:
        return tuple(self._errors)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._warnings)

    def error(self, message: str, place: Place | None = None) -> None:
        self._errors[located(message, place)] = None

    def warn(self, message: str, place: Place | None = None) -> None:
        self._warnings[located(message, place)] = None

    @contextmanager
    def gathering(self, place: Place | None = None) -> Iterator[None]:
        """Note a `PnpError` raised inside, under `place` if given, and carry on after the block."""
        try:
            yield
        except PnpError as error:
            for message in error.messages:
                self.error(message, place)

    def raise_errors(self, warnings_too: bool = False) -> None:
        if messages := self.errors + (self.warnings if warnings_too else ()):
            raise PnpError(messages)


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
