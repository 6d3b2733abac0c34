"""The manual's links lead somewhere, and it names every command and option."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from pnp.cli.main import make_app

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


def words_of(command):
    yield from (name for each in command.params for name in each.opts if name.startswith("--"))
    for name, inner in getattr(command, "commands", {}).items():
        yield from (name, *words_of(inner))


def test_every_command_and_option_is_in_the_manual():
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    assert set(words_of(get_command(make_app()))) - set(re.findall(r"[\w-]+", manual)) == set()
