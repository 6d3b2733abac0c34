"""The files, commands and pictures on a page of the manual, in the order written."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[1] / "docs"
_STEP = re.compile(
    r"(?:`(?P<name>[^`\n]+)`:\n\n)?^```(?P<kind>\w+)\n(?P<body>.*?)^```"
    r"|^!\[[^\]]+\]\(images/(?P<picture>[^)]+)\)",
    re.MULTILINE | re.DOTALL,
)


class File(NamedTuple):
    name: str
    text: str

    def save(self):
        Path(self.name).parent.mkdir(parents=True, exist_ok=True)
        Path(self.name).write_text(self.text, "utf-8")


class Command(NamedTuple):
    arguments: list[str]


class Picture(NamedTuple):
    name: str


def page(name):
    return (DOCS / name).read_text("utf-8")


def steps(name):
    """A block is either commands, or a file whose name ends the paragraph above it."""
    for found in _STEP.finditer(page(name)):
        if found["picture"]:
            yield Picture(found["picture"])
        elif found["kind"] == "sh":
            for program, *arguments in map(shlex.split, found["body"].splitlines()):
                assert program == "pnp"
                yield Command(arguments)
        else:
            assert found["name"], f"This block has no file name above it:\n{found['body']}"
            yield File(found["name"], found["body"])
