"""The start of the folder that `make app` makes: a double click opens the studio."""

import os
import runpy
import sys

from platformdirs import user_documents_path

from pnp.cli import main as command


def main() -> None:
    if sys.argv[1:2] == ["-P"]:
        # pnp has started its own Python on one of its scripts, and here that Python is the app.
        del sys.argv[:2]
        runpy.run_path(sys.argv[0], run_name="__main__")
        return
    if len(sys.argv) == 1:
        # A double click starts in the program's own folder, or in one that cannot be written.
        folder = user_documents_path() / "pnp"
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        sys.argv.append("studio")
    command.main()
