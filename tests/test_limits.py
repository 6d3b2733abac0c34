import sys

import pytest

from tests.oversized import ACCIDENTS, CASES
from tools.bench.processes import PNP, run


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory the Linux way")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_input_past_a_limit_is_refused_within_a_gigabyte(case, tmp_path):
    command, limit = case(tmp_path)
    said = run([*PNP, *command], cap=10**9, code=1).said
    assert limit in said.replace(str(tmp_path), "")
    assert not list(tmp_path.rglob("*.pdf"))


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory the Linux way")
@pytest.mark.parametrize("case", ACCIDENTS, ids=lambda case: case.__name__)
def test_an_accident_costs_only_its_filled_cells(case, tmp_path):
    command, words = case(tmp_path)
    said = run([*PNP, *command], cap=400 * 10**6).said
    assert (words in said and len(said.splitlines()) < 5) if words else not said
