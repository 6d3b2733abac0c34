"""Text that has been set: lines and icons, in mm from the top left of their box."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from pnp.base.cache import digest
from pnp.base.lengths import Box
from pnp.typeset.runs import Picture, Run


class Line(Struct, frozen=True):
    """`text` is in reading order, `runs` from left to right. `bottom` is the next line's `top`."""

    text: str
    baseline: float
    top: float
    bottom: float
    left: float
    width: float
    runs: tuple[Run, ...]
    reordered: bool


class Icon(NamedTuple):
    name: str
    box: Box
    colour: str = ""


class Block(Struct, frozen=True):
    """`size` is in points, and `width` is that of the widest line.

    `height` runs from just above the capitals to just below the last baseline, so centring it
    centres the text to the eye. Accents and descenders may overhang it by a fifth of the size.
    """

    size: float
    height: float
    width: float
    lines: tuple[Line, ...]
    icons: tuple[Icon, ...]
    pictures: tuple[Picture, ...] = ()
    inks: Mapping[str, str] | None = None
    """The PDF operator for each colour that its runs name, and under "" for the rest."""

    @property
    def colours(self) -> list[str]:
        """Those that markup names."""
        return sorted({run.colour for line in self.lines for run in line.runs if run.colour})

    @property
    def fingerprint(self) -> str:
        """Equal for blocks that look the same, on any machine."""
        marks: list[object] = [f"{self.size:.3f} {self.height:.3f}" if self.lines else ""]
        for line in self.lines:
            marks.append(f"{line.left:.3f} {line.baseline:.3f}")
            marks += [run.look for run in line.runs]
            if self.inks:
                marks += [self.inks[run.colour] for run in line.runs]
        return digest(repr(marks))
