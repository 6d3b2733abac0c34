"""Changes to a deck's files: made whole, never over someone else's, and undoable."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from pnp.base.errors import PnpError
from pnp.base.files import place_of, read_limited, staged
from pnp.base.limits import MB, TABLE_BYTES
from pnp.base.phrases import Phrase, Refusal

_KEPT_BYTES = 200 * MB

Contents = Mapping[Path, bytes | None]
"""None stands for a file that is not there."""


class Conflict(Refusal):
    """What a page meant to change is no longer as the page last saw it."""

    def __init__(self, theirs: str | None = None) -> None:
        super().__init__(Phrase("This was changed somewhere else, so your change was not saved."))
        self.theirs = theirs


def contents_of(path: Path) -> bytes | None:
    return read_limited(path, TABLE_BYTES, "file") if path.exists() else None


def within(path: Path, folder: Path) -> bool:
    """Links are followed, so that one cannot lead a write out of the folder."""
    return path.resolve().is_relative_to(folder.resolve())


class Draft:
    """A change being prepared. It remembers what each file held when first looked at."""

    def __init__(self) -> None:
        self.before: dict[Path, bytes | None] = {}
        self.after: dict[Path, bytes | None] = {}

    def read(self, path: Path) -> bytes | None:
        if path not in self.before:
            self.before[path] = contents_of(path)
        return self.after.get(path, self.before[path])

    def write(self, path: Path, data: bytes) -> None:
        self.read(path)
        self.after[path] = data

    def remove(self, path: Path) -> None:
        self.read(path)
        self.after[path] = None

    def free(self, path: Path) -> Path:
        """`path`, or else that with a number, so that nothing is written over."""
        names = (f"{path.stem} ({number}){path.suffix}" for number in count(2))
        others = chain([path], map(path.with_name, names))
        return next(each for each in others if not (os.path.lexists(each) or each in self.after))


@dataclass(frozen=True, slots=True)
class Change:
    before: Contents
    after: Contents
    stroke: str
    """Changes in a row with the same stroke, such as typing in one cell, are undone together."""

    def size(self) -> int:
        return sum(len(data or b"") for data in (*self.before.values(), *self.after.values()))


class History:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.done: list[Change] = []
        self.undone: list[Change] = []

    def commit(self, draft: Draft, stroke: str = "") -> None:
        after = {path: data for path, data in draft.after.items() if data != draft.before[path]}
        if not after:
            return
        before = {path: draft.before[path] for path in after}
        self._replace(before, after)
        last = self.done[-1] if self.done else None
        if stroke and last and last.stroke == stroke and before.items() <= last.after.items():
            self.done.pop()
            before, after = {**last.before}, {**last.after, **after}
        self.done.append(Change(before, after, stroke))
        self.undone.clear()
        while len(self.done) > 1 and sum(map(Change.size, self.done)) > _KEPT_BYTES:
            del self.done[0]

    def undo(self) -> None:
        if self.done:
            self._replace(self.done[-1].after, self.done[-1].before)
            self.undone.append(self.done.pop())

    def redo(self) -> None:
        if self.undone:
            self._replace(self.undone[-1].before, self.undone[-1].after)
            self.done.append(self.undone.pop())

    def check_inside(self, path: Path) -> None:
        if not within(path, self._folder):
            raise PnpError(
                "this is outside the deck's folder, so the studio leaves it alone. Move it in, "
                "or edit it in another program.",
                place_of(path),
                kind="outside-deck",
            )

    def _replace(self, expected: Contents, wanted: Contents) -> None:
        for path in wanted:
            self.check_inside(path)
        with staged(self._folder) as staging:
            for path, data in wanted.items():
                if data is not None:
                    draft = staging.draft(path.resolve())
                    draft.write_bytes(data)
                    if path.exists():
                        draft.chmod(path.stat().st_mode)
            # Last of all, to leave another program the least time to save in between.
            if any(contents_of(path) != data for path, data in expected.items()):
                raise Conflict
        for path, data in wanted.items():
            if data is None:
                path.unlink(missing_ok=True)
