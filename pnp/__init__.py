"""Print-and-play decks and a scorekeeper.

The public surface is the `pnp` command, its JSON, its files and its routes. From Python only
`__version__` is public: every subpackage is internal and may change in any release.
"""

__version__ = "1.0.0"
__all__ = ["__version__"]
