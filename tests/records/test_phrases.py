"""Whatever a player may be told can be found by a translator."""

import ast
from pathlib import Path
from string import Formatter

import pnp

PACKAGE = Path(pnp.__file__).parent


def test_every_phrase_of_the_games_is_a_literal_and_is_given_exactly_its_values():
    calls = [
        (path.name, node)
        for folder in ("games", "records")
        for path in (PACKAGE / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase"
    ]
    assert calls
    for name, call in calls:
        assert isinstance(call.args[0], ast.Constant), (name, call.lineno)
        wanted = {field for _, field, _, _ in Formatter().parse(call.args[0].value) if field}
        given = {keyword.arg for keyword in call.keywords}
        assert None in given or wanted == given, (name, call.lineno)
