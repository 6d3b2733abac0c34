"""The ways in which text cannot be set. The caller adds the place."""

import shlex
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from pnp.base.errors import PnpError
from pnp.typeset.fonts import users_font_folder
from pnp.typeset.languages import has_cjk

CJK_REQUIREMENT = "justmytype-intl-cjk==0.1.0"
_MOST_NAMED = 8


class DoesNotFit(PnpError):
    """The text is too long or too wide for its box, even at its smallest size."""

    def __init__(self, message: str) -> None:
        super().__init__(message, kind="text-too-long")


class MissingGlyphs(PnpError):
    """No font can draw `characters`."""

    def __init__(self, characters: Iterable[str], cjk_installed: bool) -> None:
        self.characters = "".join(dict.fromkeys(characters))
        names = ", ".join(_name(character) for character in self.characters[:_MOST_NAMED])
        if (more := len(self.characters) - _MOST_NAMED) > 0:
            names += f" and {more} more"
        them = "it" if len(self.characters) == 1 else "them"
        self.needs_extra = not cjk_installed and has_cjk(self.characters)
        if any(unicodedata.category(character) == "Cs" for character in self.characters):
            fix = "The text is damaged there: type it again."
        elif self.needs_extra:
            fix = (
                "Japanese, Chinese and Korean need the fonts of the [cjk] extra. "
                f"Install them with: {cjk_install_command()}"
            )
        else:
            fix = (
                f"Remove {them}, or put a font that has {them} in the deck's fonts folder or, "
                f"for every deck, in {users_font_folder()}"
            )
        super().__init__(f"no font has {names}. {fix}", kind="missing-glyph")


def _name(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()


def cjk_install_command() -> str:
    """Adds the extra's one package to the environment that is running, however that was made."""
    from importlib.util import find_spec

    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return f"pipx inject {_quoted(environment.name)} {CJK_REQUIREMENT}"
    python = _quoted(sys.executable)
    if find_spec("pip"):
        return f"{python} -m pip install {CJK_REQUIREMENT}"
    # uv is the one common tool that makes environments without pip.
    return f"uv pip install --python {python} {CJK_REQUIREMENT}"


def _quoted(word: str) -> str:
    if sys.platform == "win32":
        return f'"{word}"' if " " in word else word
    return shlex.quote(word)
