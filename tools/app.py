"""`make app`: dist/pnp, a folder that runs with no Python on the system that it was made on.

It runs in an environment that holds only pnp, with its extras, and PyInstaller.
"""

import re
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, files, requires
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = "pnp-decks"


def packages():
    """Ours and those of our dependencies, whose fonts and art no import would bring along."""
    found = set()
    for requirement in (PROJECT, *requires(PROJECT)):
        with suppress(PackageNotFoundError):
            paths = files(re.match(r"[\w.-]+", requirement)[0])
            found |= {path.parts[0] for path in paths if len(path.parts) > 1}
    return sorted(name for name in found if name.isidentifier() and name != "__pycache__")


def main():
    work = ROOT / "build" / "app"
    command = [sys.executable, "-m", "PyInstaller", "--name", "pnp", "--noconfirm", "--clean"]
    command += ["--log-level", "ERROR", "--distpath", ROOT / "dist"]
    command += ["--workpath", work, "--specpath", work]
    command += [f"--collect-all={package}" for package in packages()]
    # Started in `work`, it finds the installed pnp, which holds the decks, and not this clone's.
    work.mkdir(parents=True, exist_ok=True)
    (work / "start.py").write_text("from pnp.cli.app import main\n\nmain()\n")
    subprocess.run([*command, "start.py"], check=True, cwd=work)
    print(f"Made {ROOT / 'dist' / 'pnp'}. Double-click pnp in it to open the studio.")


if __name__ == "__main__":
    main()
