"""What the exports share: their cards, their names, and files written together or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pnp.base import cache
from pnp.base.errors import PnpError, Problems
from pnp.base.files import Staging, staged
from pnp.deck.model import Card
from pnp.publish.build import Progress, file_name
from pnp.publish.selection import Copy, Selection
from pnp.render.renderer import Renderer, open_renderer
from pnp.render.sketch import Look


@dataclass(slots=True)
class Export:
    selection: Selection
    renderer: Renderer
    folder: Path
    staging: Staging
    progress: Progress
    _taken: set[str] = field(default_factory=set)

    def write(self, name: str, data: bytes) -> Path:
        self.staging.write(self.folder / name, data)
        return self.folder / name

    def unique(self, wish: str) -> str:
        """A file name like `wish` that no other has, even where case does not count."""
        name, number = file_name(wish), 1
        while name.casefold() in self._taken:
            number += 1
            name = f"{file_name(wish)}-{number}"
        self._taken.add(name.casefold())
        return name

    def designs(self) -> list[tuple[Copy, int]]:
        """Each card that looks different from the rest, and how many copies of it there are."""
        found: dict[tuple[str, int | None], list[Copy]] = {}
        for copy in self.selection.copies:
            found.setdefault((copy.card.id, copy.owner), []).append(copy)
        return [(copies[0], len(copies)) for copies in found.values()]


def card_name(card: Card, renderer: Renderer) -> str:
    return (
        card.fields.get("title")
        or card.fields.get("text")
        or f"{renderer.deck.set_title(card.set)} · {card.position}"
    )


@contextmanager
def exporting(
    selection: Selection, look: Look, folder: Path, problems: Problems, progress: Progress
) -> Iterator[Export]:
    if not selection.copies:
        problems.raise_errors()
        raise PnpError(f"{selection.deck.title} has no cards to export here.", kind="no-cards")
    with open_renderer(selection.deck, look, problems) as renderer, staged(folder) as staging:
        yield Export(selection, renderer, folder, staging, progress)
        problems.raise_errors()
    cache.trim()
