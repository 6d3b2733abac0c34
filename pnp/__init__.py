"""Print-and-play decks and a scorekeeper.

The names in `__all__` are public, as are the `pnp` command, its JSON, its files and its routes.
Every subpackage is internal and may change in any release.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pnp.base.errors import PnpError, Problem
    from pnp.library.public import build, check, load
    from pnp.library.values import Card, Deck, File, Placement, Report
else:

    def __getattr__(name: str) -> object:
        """Import a public name when it is first used, so that `import pnp` is instant."""
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module 'pnp' has no attribute '{name}'")
        homes = map(import_module, ("pnp.base.errors", "pnp.library.values", "pnp.library.public"))
        return next(getattr(home, name) for home in homes if hasattr(home, name))

    def __dir__() -> list[str]:
        return __all__


__version__ = "1.1.0"
__all__ = [
    "Card", "Deck", "File", "Placement", "PnpError", "Problem", "Report",
    "__version__", "build", "check", "load",
]  # fmt: skip
