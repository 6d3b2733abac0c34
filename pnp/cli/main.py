"""Where the `pnp` command starts. It imports little until it can answer Ctrl-C quietly."""

import gc
import io
import os
import re
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

_INTERRUPTED = 130


def run(arguments: Sequence[str]) -> int:
    """Run one command line and give its exit code."""
    try:
        from pnp.cli.dispatch import run_command

        return run_command(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _home_expanded(argument: str) -> str:
    """Windows never expands ~/Desktop, nor does a shell after --out=. It would make a folder ~."""
    return re.sub(r"^(--[a-z-]+=)?~(?=[/\\])", lambda at: f"{at[1] or ''}{Path.home()}", argument)


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # Started with no terminal at all, as from a shortcut on Windows.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # A build makes many small values and few cycles, so frequent collections find nothing.
    gc.set_threshold(50_000)
    # Damaged metadata in a photo is dropped in any case.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")
    code = run([_home_expanded(argument) for argument in sys.argv[1:]])
    # Python would search all that a build made for cycles once more, only to end.
    gc.freeze()
    sys.exit(code)
