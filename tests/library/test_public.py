"""`pnp.load`, `pnp.check` and `pnp.build`, as a script meets them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pnp as library
from pnp.cli.flags import FLAGS
from pnp.library.options import BuildOptions
from tests.deck.making import deck, write
from tests.printed import page_texts

LOST_PICTURE = "title,image\nTug,\nRaft,raft.png\n"


def python(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_manuals_example_runs():
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "Pulls a ship." in page_texts(Path("output/cards-cards.pdf"))[0]


def test_a_loaded_deck_has_the_cards_that_the_command_lists(pnp):
    listed = pnp("cards", "face-crime", "--lang", "es", "--json").json["cards"]
    loaded = library.load("face-crime", lang="es")
    assert [{key: getattr(card, key) for key in listed[0]} for card in loaded.cards] == listed


def test_a_build_gives_the_bytes_and_the_report_of_the_command(pnp):
    told = pnp("build", deck(), "--paper", "letter", "--bleed", "2mm", "--no-qr", "--json").json
    path = Path(told["files"][0]["path"])
    written = path.read_bytes()
    path.unlink()
    report = library.build(library.load(Path("party")), paper="letter", bleed=2, no_qr=True)
    assert [(file.path, file.role) for file in report.files] == [(path, "cards")]
    assert path.read_bytes() == written
    for placement, expected in zip(report.placements, told["placements"], strict=True):
        given = {key: getattr(placement, key) for key in expected}
        assert given == pytest.approx(expected | {"file": path}, abs=0.001)


def test_a_loaded_deck_keeps_its_language_unless_another_is_asked_for():
    spanish = library.load("faces", lang="es")
    for options, word in (({}, "Quien"), ({"lang": "en"}, "rehearses")):
        report = library.build(spanish, only="impression-001", **options)
        assert word in page_texts(report.files[0].path)[0]


def test_a_problem_keeps_its_kind_and_its_place(pnp):
    (problem,) = library.check(write("boats.csv", LOST_PICTURE))
    keys = {"kind": "missing-picture", "severity": "error", "file": "boats.csv", "row": 3}
    keys |= {"column": "image", "message": problem.message}
    assert {key: getattr(problem, key) for key in keys} == keys
    assert str(problem).startswith("boats.csv, row 3")
    result = pnp("check", "boats.csv", "--json")
    (printed,) = json.loads(result.out)["problems"]
    assert (result.code, result.err) == (1, "")
    assert printed.items() >= keys.items()
    assert [path.name for path in Path().iterdir()] == ["boats.csv"]


def test_check_as_json_exits_0_for_warnings_and_reports_a_deck_that_is_not_there(pnp):
    (warning,) = pnp("check", deck(), "--lang", "es", "--json").json["problems"]
    assert (warning["kind"], warning["severity"]) == ("missing-translation", "warning")
    assert (warning["file"], warning["row"], warning["column"]) == (None, None, None)
    assert pnp("check", "party", "--lang", "es", "--json", "--strict").code == 1
    result = pnp("check", "nowhere", "--json")
    assert (result.code, len(json.loads(result.out)["problems"])) == (1, 1)
    assert [each.severity for each in library.check("nowhere")] == ["error"]


def test_a_refused_build_raises_its_problems_and_writes_nothing():
    with pytest.raises(library.PnpError) as refusal:
        library.build(write("boats.csv", LOST_PICTURE))
    assert [each.kind for each in refusal.value.problems] == ["missing-picture"]
    assert not list(Path().glob("output/*"))


@pytest.mark.parametrize(
    "option", [{"backs": "sideways"}, {"ink": "lo"}, {"bleed": "wide"}, {"track": 0}]
)
def test_a_bad_option_is_named_as_the_keyword_that_was_given(option):
    with pytest.raises(library.PnpError) as refusal:
        library.build(deck(), **option)
    assert str(refusal.value).startswith(*option)
    assert "--" not in str(refusal.value)


def test_an_unknown_keyword_is_a_type_error_with_the_nearest():
    with pytest.raises(TypeError, match='Did you mean "paper"'):
        library.build(deck(), papr="a4")


def test_every_keyword_is_a_flag_and_every_flag_a_keyword():
    assert FLAGS.keys() == BuildOptions.__annotations__.keys()


def test_importing_loads_nothing_else():
    modules = python("import sys, pnp; print(*sys.modules)").split()
    assert [name for name in modules if name.startswith(("pnp.", "PIL", "reportlab"))] == []


def test_building_leaves_other_libraries_as_they_were():
    script = """
from PIL import Image, ImageFile
from reportlab import rl_config
import csv, gc, warnings

def settings():
    plain = {k: v for k, v in vars(rl_config).items() if isinstance(v, (int, str, float))}
    return (plain, Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES, "HEIF" in Image.OPEN,
            csv.field_size_limit(), gc.get_threshold())

Image.new("RGB", (900, 900), "teal").save("boat.jpg")
open("boats.csv", "w").write("title,image\\nTug,boat.jpg")
before = settings()
import pnp
pnp.build("boats.csv")
assert settings() == before, [(a, b) for a, b in zip(before, settings()) if a != b]
"""
    python(script)
    assert Path("output/boats-cards.pdf").is_file()
