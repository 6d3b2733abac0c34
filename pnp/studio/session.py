"""What the studio keeps while it runs."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.base.cache import digest
from pnp.studio.desk import Desk
from pnp.studio.jobs import Jobs

if TYPE_CHECKING:
    from pnp.publish.report import Report


@dataclass(slots=True)
class Studio:
    home: Path
    """Where new decks are made."""
    out: Path
    table_host: str
    table_port: int
    warn: Callable[[str], None]
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(18))
    desks: dict[str, Desk] = field(default_factory=dict)
    jobs: Jobs = field(default_factory=Jobs)
    previews: dict[str, "Report"] = field(default_factory=dict)
    built: dict[str, Path] = field(default_factory=dict)
    """By name, the PDFs that a page may open."""
    table: tuple[str, str] | None = None
    """While the table runs: its host's link and its players'."""
    running: ExitStack = field(default_factory=ExitStack)

    def open(self, source: Path) -> str:
        """Gives the deck's part of the address. A page can reach only the decks opened here."""
        key = digest(repr(source))[:10]
        if key not in self.desks:
            self.desks[key] = Desk(source)
        return f"deck/{key}"

    def desk_at(self, address: str) -> Desk:
        return self.desks[address.removeprefix("deck/")]
