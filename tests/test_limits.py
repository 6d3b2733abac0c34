import sys

import pytest

from tests.oversized import CASES
from tools.bench.processes import PNP, run


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory the Linux way")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_input_past_a_limit_is_refused_within_a_gigabyte(case, tmp_path):
    command, limit = case(tmp_path)
    said = run([*PNP, *command], cap=10**9, code=1).said
    assert limit in said.replace(str(tmp_path), "")
    assert not list(tmp_path.rglob("*.pdf"))
