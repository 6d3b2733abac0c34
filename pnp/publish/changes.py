"""What earlier builds into a folder printed, so that --changed can print only the rest."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from pnp.base.cache import digest
from pnp.deck.model import Deck
from pnp.publish.selection import Copy
from pnp.render.renderer import Face
from pnp.render.side import Side

FORMAT = 1
Looks = dict[str, str]
"""A fingerprint by `side/copy/card id`, `board/copy/name` or `rules/copy/name`."""


class _Stored(msgspec.Struct):
    format: int
    languages: dict[str, Looks]
    """The language built last comes last."""


def _key(copy: Copy, face: Face) -> str:
    return f"{face}/{copy.number}/{copy.card.id}"


class Printed:
    """The looks of one deck's cards and pages in one folder, before this build and in it."""

    def __init__(self, deck: Deck, folder: Path) -> None:
        self.path = folder / f".pnp-{digest(deck.id)[:12]}.json"
        self._language = "+".join(deck.languages)
        self._languages: dict[str, Looks] = {}
        try:
            stored = msgspec.json.decode(self.path.read_bytes(), type=_Stored)
            self._languages = stored.languages if stored.format == FORMAT else {}
        except (OSError, ValueError, msgspec.DecodeError):
            # Without it every card counts as changed, which wastes paper but is never wrong.
            pass
        latest = next(reversed(self._languages.values()), {})
        self.before = self._languages.pop(self._language, latest)
        self._now: Looks = {}

    def note(self, copy: Copy, face: Face, side: Side) -> None:
        self._now[_key(copy, face)] = side.fingerprint()[:16]

    def differs(self, copy: Copy, faces: Sequence[Face]) -> bool:
        keys = (_key(copy, face) for face in faces)
        return any(self.before.get(key) != self._now[key] for key in keys)

    def page_differs(self, kind: str, number: int, name: str, fingerprint: str) -> bool:
        """Note the look of a board or a booklet, and say whether it is new."""
        key = f"{kind}/{number}/{name}"
        self._now[key] = fingerprint[:16]
        return self.before.get(key) != self._now[key]

    def encoded(self) -> bytes:
        languages = {**self._languages, self._language: self.before | self._now}
        return msgspec.json.encode(_Stored(FORMAT, languages))
