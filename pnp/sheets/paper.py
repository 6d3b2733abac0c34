"""The paper that someone in this locale is likely to have."""

import locale
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress

# The countries whose paper is Letter in Unicode's CLDR.
_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_COUNTRY = re.compile(r"[a-z]{2,3}(?:[-_][A-Z][a-z]{3})?[-_]([A-Z]{2})")


def _system_locale() -> str:
    """Windows and macOS keep the user's region outside the environment."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            command = ["defaults", "read", "-g", "AppleLocale"]
            return subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
    return locale.setlocale(locale.LC_CTYPE)


def usual_paper(environment: Mapping[str, str] = os.environ) -> str:
    names = (environment.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    country = _COUNTRY.match(next(filter(None, names), "") or _system_locale())
    return "letter" if country and country[1] in _LETTER else "a4"
