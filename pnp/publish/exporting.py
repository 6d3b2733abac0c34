"""What the exports share: their cards, their names, and files written together or not at all."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pnp.base import cache
from pnp.base.errors import PnpError, Problems
from pnp.base.files import Staging, staged
from pnp.publish.build import Progress, file_name
from pnp.publish.further import with_further_cards
from pnp.publish.selection import Copy, Selection
from pnp.render.renderer import THREADS, Renderer, open_renderer
from pnp.render.sketch import Look

Design = tuple[Copy, int]
_AWAITED = 2 * THREADS


@dataclass(slots=True)
class Export:
    selection: Selection
    renderer: Renderer
    folder: Path
    staging: Staging
    progress: Progress
    files: list[Path] = field(default_factory=list)
    _taken: set[tuple[str, str]] = field(default_factory=set)
    _awaited: deque[tuple[Path, Future[bytes]]] = field(default_factory=deque)

    def write(self, name: str, data: bytes) -> Path:
        self.files.append(self.folder / name)
        self.staging.write(self.files[-1], data)
        return self.files[-1]

    def write_when_ready(self, name: str, data: Future[bytes]) -> Path:
        """Waits only for earlier files, and only when enough are being made to keep all busy."""
        self.files.append(self.folder / name)
        self._awaited.append((self.files[-1], data))
        self.catch_up(_AWAITED)
        return self.files[-1]

    def catch_up(self, but: int = 0) -> None:
        while len(self._awaited) > but:
            path, data = self._awaited.popleft()
            self.staging.write(path, data.result())

    def unique(self, wish: str, folder: str = "") -> str:
        """A file name like `wish` that no other in `folder` has, even where case does not count."""
        name, number = file_name(wish), 1
        while (folder, name.casefold()) in self._taken:
            number += 1
            name = f"{file_name(wish)}-{number}"
        self._taken.add((folder, name.casefold()))
        return name

    def designs(self) -> list[Design]:
        """Each card that looks different from the rest, and how many copies of it there are."""
        found: dict[tuple[str, int | None], list[Copy]] = {}
        for copy in with_further_cards(self.selection, self.renderer).copies:
            found.setdefault((copy.card.id, copy.owner), []).append(copy)
        return [(copies[0], len(copies)) for copies in found.values()]


@contextmanager
def exporting(
    selection: Selection, look: Look, folder: Path, problems: Problems, progress: Progress
) -> Iterator[Export]:
    if not selection.copies:
        problems.raise_errors()
        raise PnpError(f"{selection.deck.title} has no cards to export here.", kind="no-cards")
    with open_renderer(selection.deck, look, problems) as renderer, staged(folder) as staging:
        # A folder that cannot be written is found out before any card is drawn.
        staging.claim(folder)
        export = Export(selection, renderer, folder, staging, progress)
        yield export
        export.catch_up()
        problems.raise_errors()
    cache.trim()
