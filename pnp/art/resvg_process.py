"""Run as a program: reads resvg's settings as JSON, and writes the PNG to the file it is given."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import resvg_py

if __name__ == "__main__":
    picture, memory, seconds = sys.argv[1:]
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_AS, memory)):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (int(most), int(most)))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    Path(picture).write_bytes(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))
