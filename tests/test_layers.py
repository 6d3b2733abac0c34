"""Imports point down the list of layers, and the pure layers stay light."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pnp

PACKAGE = Path(pnp.__file__).parent
LAYERS = [
    "cli", "studio", "library", "games", "table", "scan", "records", "publish", "render", "sheets",
    "typeset", "art", "deck", "base",
]  # fmt: skip
HEAVY = {"reportlab", "starlette", "uvicorn", "jinja2", "pypdfium2", "uharfbuzz"}


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would hide from this check"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def upward(layer, source):
    above = [["pnp", name] for name in LAYERS[: LAYERS.index(layer)]]
    return [name for name in imported(source) if name.split(".")[:2] in above]


def sources(layer):
    return {path: path.read_text("utf-8") for path in (PACKAGE / layer).rglob("*.py")}


def test_every_package_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    faults = {path: up for path, source in sources(layer).items() if (up := upward(layer, source))}
    assert not faults


@pytest.mark.parametrize("layer", ["table", "scan", "records"])
def test_the_scorekeeper_below_the_games_names_none(layer):
    named = re.compile(r"Faces|[Cc]rime|[Ss]uspect|[Dd]etective|\.judge|\btrack\b|line-?up")
    pages = {path: path.read_text("utf-8") for path in (PACKAGE / layer).rglob("*.html")}
    texts = sources(layer) | pages
    # The migration must know what format 1 kept.
    assert {path.name for path, text in texts.items() if named.search(text)} <= {"tables.py"}


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.glob("games/*/rules.py")), ids=lambda p: p.parent.name
)
def test_rules_know_nothing_of_the_terminal_the_web_or_the_database(path):
    script = f"import sys, pnp.games.{path.parent.name}.rules; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {*HEAVY, "typer", "rich", "sqlite3", "pnp.table", "pnp.games.prompt"}


def test_an_upward_import_is_caught_wherever_it_hides():
    source = "def f():\n    from pnp import cli\n    import pnp.render.qr\n    import pnp.base"
    assert upward("deck", source) == ["pnp.cli", "pnp.render.qr"]


@pytest.mark.parametrize("layer", ["games", "deck", "sheets", "records"])
def test_pure_layers_know_neither_pdf_nor_web(layer):
    roots = {name.split(".")[0] for source in sources(layer).values() for name in imported(source)}
    assert not roots & HEAVY


@pytest.mark.parametrize("command", ["--help", "score new Ann Ben Cy", "case new Ann Ben", "cards"])
def test_quick_commands_load_no_heavy_library(command):
    script = "import sys; from pnp.cli.main import run; print(run(sys.argv[1:]), *sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, *command.split()], capture_output=True, encoding="utf-8"
    )
    code, *modules = done.stdout.splitlines()[-1].split()
    assert code == "0"
    assert not {name.split(".")[0] for name in modules} & HEAVY


def test_ctrl_c_while_a_command_is_being_imported_ends_quietly():
    script = (
        "import sys\n"
        "class Interrupting:\n"
        "    def find_spec(self, name, *_):\n"
        "        if name == 'typer': raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Interrupting())\n"
        "from pnp.cli.main import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "cards"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
