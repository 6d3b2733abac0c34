"""Where the bundled decks are, and where the user's records, settings and cache live."""

import os
from pathlib import Path


def bundled(name: str) -> Path:
    """The `decks` or `templates` folder: in the package once installed, beside it in a clone."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_bundled" / name
    return installed if installed.is_dir() else package.parent / name


def data_folder() -> Path:
    """Records, printers, imported translations and the list of known decks. May not exist yet."""
    if home := os.environ.get("PNP_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("pnp", appauthor=False)


def cache_folder() -> Path:
    if os.environ.get("PNP_HOME"):
        return data_folder() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("pnp", appauthor=False)
