"""What all the objects on the table share: their pictures' addresses, their words, their room."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from pnp.base.cache import digest
from pnp.base.lengths import CARD_SIZES, Size
from pnp.publish.exporting import Export

State = dict[str, Any]
LARGEST_PICTURE = 4096
# The game draws a card of scale 1 about 3.06 of its units high.
MM_IN_A_UNIT = CARD_SIZES["poker"].height / 3.06
_STYLE_TAG = re.compile(
    r"\[(?=(?:/?(?:[biusc]|su[bp]|url)|-|url=[^\]]*|(?:[0-9a-fA-F]{2}){1,4})\])"
)


class Thing(NamedTuple):
    """An object that has no place on the table yet."""

    state: State
    size: Size
    """The room that it takes, in millimetres."""
    scale: float
    owner: int | None = None
    face_down: bool = False
    turn: float = 0


@dataclass(frozen=True, slots=True)
class Pictures:
    export: Export
    url: str | None

    def address(self, name: str, data: bytes) -> str:
        """Write a picture, and say where the game will find it."""
        # The game keeps images by address, so a changed picture needs a new one.
        path = self.export.write(f"{name}-{digest(data)[:6]}.png", data)
        if self.url:
            return f"{self.url.rstrip('/')}/{quote(path.name)}"
        return f"file:///{path.resolve().as_posix().lstrip('/')}"


def as_text(words: str) -> str:
    """The game would take [b] and the like as a style, and not show them."""
    return _STYLE_TAG.sub("[ ", words)
