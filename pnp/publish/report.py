"""What a build made, and where each side of each card lies."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from pnp.base.errors import Problem
from pnp.publish.changes import Printed
from pnp.publish.selection import Copy
from pnp.render.renderer import Face
from pnp.sheets.imposition import Spot

Role = Literal["cards", "fronts", "backs", "boards", "rules", "box"]


def path_of(stem: Path, role: Role) -> Path:
    return stem.with_name(f"{stem.name}-{role}.pdf")


class Placement(NamedTuple):
    copy: Copy
    face: Face
    page: int
    spot: Spot


@dataclass(frozen=True, slots=True)
class Output:
    path: Path
    role: Role
    pages: int
    sheets: int
    data: bytes
    placements: tuple[Placement, ...] = ()


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    outputs: tuple[Output, ...]
    cards: int
    lone_deck: bool
    """Whether only one player's cards were printed, of a game in which each needs their own."""
    leftovers: tuple[Path, ...]
    """Files of an earlier build that could be taken for part of this one."""
    warnings: tuple[Problem, ...]
    printed: Printed

    def as_json(self, worded: Callable[[Problem], str]) -> dict[str, object]:
        files = [
            {"path": str(each.path), "role": each.role, "pages": each.pages, "sheets": each.sheets}
            for each in self.outputs
        ]
        placements = [
            _placement(placement, str(each.path))
            for each in self.outputs
            for placement in each.placements
        ]
        return {
            "files": files,
            "warnings": list(map(worded, self.warnings)),
            "placements": placements,
        }


def _plain(number: float) -> float:
    rounded = round(number, 3)
    return int(rounded) if rounded == int(rounded) else rounded


def _placement(placement: Placement, file: str) -> dict[str, object]:
    copy, face, page, spot = placement
    return {
        "id": copy.card.id,
        "copy": copy.number,
        "set": copy.card.set,
        "code": copy.card.code,
        "side": face,
        "file": file,
        "page": page,
        **{name: _plain(value) for name, value in spot.box._asdict().items()},
        "rotation": _plain(spot.rotation),
        **({"shape": copy.shape} if copy.shape != "rect" else {}),
        **({"box": copy.box} if copy.box else {}),
    }
