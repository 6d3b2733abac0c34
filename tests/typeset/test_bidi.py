from pathlib import Path

from pnp.typeset.bidi import embedding_levels, visual_order
from tests.programs import need

CONFORMANCE = Path("/usr/share/unicode/BidiCharacterTest.txt")


def test_every_case_of_unicodes_conformance_file():
    need(CONFORMANCE.exists(), "Debian's unicode-data")
    rows = CONFORMANCE.read_text(encoding="utf-8").splitlines()
    cases = [row.split(";") for row in rows if row and not row.startswith("#")]
    assert len(cases) > 90_000
    for code_points, _, base, levels, order in cases:
        text = "".join(chr(int(code, 16)) for code in code_points.split())
        expected = {i: int(level) for i, level in enumerate(levels.split()) if level != "x"}
        found = embedding_levels(text, int(base))
        assert {i: found[i] for i in expected} == expected, code_points
        assert visual_order(list(expected), found.__getitem__) == list(map(int, order.split()))
