"""A large build on several cores is the build on one, and leaves nothing running."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import pnp
from pnp.base.errors import Problems
from pnp.library.building import build_deck
from pnp.library.jobs import read_job
from pnp.library.reading import read_deck
from pnp.render import many_sides, workers

TEXTS = ("Plain words", "**Bold** and 🙂", "مرحبا بالعالم", "Ποιος ★")
SMALL_IS_LARGE = (
    "from pnp.render import many_sides\n"
    "many_sides.CARDS_FOR_A_CORE, many_sides.cores = 50, lambda: 2\n"
)


def table(bad=()):
    Image.new("RGB", (40, 40), "red").save("blurred.png")
    pictures = dict.fromkeys(range(3, 300, 40), "blurred.png") | dict.fromkeys(bad, "gone.png")
    rows = (f"Card {n},{TEXTS[n % 4]},{pictures.get(n, '')}" for n in range(300))
    Path("many.csv").write_text("\n".join(["title,text,image", *rows]), "utf-8")
    return "many.csv"


@pytest.fixture
def on(monkeypatch):
    """Sets the number of cores, and gives the list of the workers that are then started."""
    started, start = [], workers._Worker
    monkeypatch.setattr(many_sides, "CARDS_FOR_A_CORE", 50)
    monkeypatch.setattr(workers, "_Worker", lambda: started.append(start()) or started[-1])

    def use(count):
        monkeypatch.setattr(many_sides, "cores", lambda: count)
        return started

    yield use
    assert all(each._process.returncode is not None for each in started)


def built(out):
    report = pnp.build("many.csv", out=out, markup=True)
    return {path.name: path.read_bytes() for path in Path(out).iterdir()}, report.warnings


def test_two_cores_give_the_bytes_and_warnings_of_one(on, monkeypatch):
    table()
    monkeypatch.setattr(many_sides, "CARDS_FOR_A_CORE", 1000)
    started, whole = on(2), built("whole")
    assert not started and len(whole[1]) == 8
    monkeypatch.setattr(many_sides, "CARDS_FOR_A_CORE", 50)
    on(1)
    assert built("one") == whole and not started
    on(2)
    assert built("two") == whole
    assert len(started) == 1 and not started[0]._failed


def test_errors_come_in_the_order_of_the_rows(on):
    on(2)
    errors = [each for each in pnp.check(table(bad=(100, 160, 290))) if each.severity == "error"]
    assert [each.row for each in errors] == [102, 162, 292]


def test_a_worker_that_dies_costs_only_time(on, monkeypatch):
    table()
    on(1)
    alone = built("one")
    monkeypatch.setattr(workers, "_PROGRAM", Path("missing.py"))
    started = on(2)
    assert built("two") == alone and started[0]._failed


def test_stopping_ends_the_workers(on):
    def stop(done, total):
        raise KeyboardInterrupt

    started, problems = on(3), Problems()
    with pytest.raises(KeyboardInterrupt):
        build_deck(read_deck(table(), {}, problems), {}, read_job({}), problems, stop)
    assert [each._process.returncode is None for each in started] == [False, False]


def test_a_script_with_no_main_guard_runs_once():
    script = f"import pnp\n{SMALL_IS_LARGE}open('runs', 'a').write('x')\npnp.build({table()!r})"
    Path("script.py").write_text(script)
    subprocess.run([sys.executable, "script.py"], check=True)
    assert Path("runs").read_text() == "x" and Path("output/many-cards.pdf").exists()
