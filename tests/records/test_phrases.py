"""Whatever a player may be told can be found by a translator."""

import ast
from string import Formatter

from tools.catalogs import phrase_calls


def test_every_phrase_is_a_literal_and_is_given_exactly_its_values():
    calls = [(path, call) for call, path in phrase_calls()]
    assert {"games", "records", "table"} <= {part for path, _ in calls for part in path.parts}
    for name, call in calls:
        assert isinstance(call.args[0], ast.Constant), (name, call.lineno)
        wanted = {field for _, field, _, _ in Formatter().parse(call.args[0].value) if field}
        given = {keyword.arg for keyword in call.keywords}
        assert None in given or wanted == given, (name, call.lineno)
