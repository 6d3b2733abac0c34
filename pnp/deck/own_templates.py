"""The columns that a deck's own template reads, where it has the name of a ready-made one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import PnpError
from pnp.base.files import read_limited
from pnp.base.folders import bundled
from pnp.deck.casting import is_bundled
from pnp.deck.headers import column_name

_FIELD = re.compile(r"\{([^{}|\n]{1,80})[}|]")


def _names_in(path: Path) -> set[str]:
    # What is wrong with a template is reported when it is drawn.
    with suppress(PnpError):
        text = read_limited(path, limits.MB, "template").decode(errors="replace")
        return set(map(column_name, _FIELD.findall(text)))
    return set()


def own_template(template: str, folders: Iterable[Path]) -> Path | None:
    paths = (folder / "templates" / f"{template}.toml" for folder in folders)
    return next(filter(Path.is_file, paths), None)


def own_headings(template: str, folders: Iterable[Path]) -> set[str]:
    """No guess may take these for a card, a pile or a count."""
    own = own_template(template, folders) if is_bundled(template) else None
    if own is None:
        return set()
    names = _names_in(own) - _names_in(bundled("templates") / own.name)
    return names | {name.replace("_", " ") for name in names}
