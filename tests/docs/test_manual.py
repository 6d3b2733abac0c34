"""The manual's links lead somewhere, and it names every command and option."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from pnp.cli.dispatch import make_app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.is_file(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_links_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def commands_in(group, words=("pnp",)):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_in(command, (*words, name))
        else:
            yield (*words, name), command


COMMANDS = dict(commands_in(get_command(make_app())))
CODE = [
    span
    for page in PAGES
    for block, inline in re.findall(
        r"```\w*\n(.*?)```|`([^`]+)`", page.read_text("utf-8"), re.DOTALL
    )
    for span in (block.splitlines() or [" ".join(inline.split())])
]


def flags_of(command):
    return {name for each in command.params for name in each.opts if name.startswith("--")}


def test_every_command_is_shown_as_code():
    def is_shown(words):
        # A page about one game's verbs names them without the `pnp score` before each.
        whole, verb = " ".join(words), words[-1] if len(words) > 2 else None
        return any(whole in span or verb in span.split()[:2] for span in CODE)

    assert [words for words in COMMANDS if not is_shown(words)] == []


def test_every_flag_is_shown_as_code():
    shown = {flag for span in CODE for flag in re.findall(r"--[\w-]+", span)}
    assert {flag for each in COMMANDS.values() for flag in flags_of(each)} - shown == set()


def test_every_flag_in_an_example_is_one_that_its_command_takes():
    for span in CODE:
        for words, command in COMMANDS.items():
            if tuple(span.split()[: len(words)]) == words:
                given = set(re.findall(r"--[\w-]+", span.partition("#")[0]))
                assert given <= {*flags_of(command), "--help"}, span
