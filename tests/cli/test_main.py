import sys
from pathlib import Path

import pytest

from pnp.base.errors import problem
from pnp.cli.main import main
from pnp.cli.output import show_warnings


def build(monkeypatch, *options):
    Path("a.csv").write_text("text\nOne\n")
    monkeypatch.setattr(sys, "argv", ["pnp", "build", "a.csv", *options])
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    with pytest.raises(SystemExit) as ended:
        main()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        stream.close()
    return ended.value.code


def test_a_build_needs_no_terminal(monkeypatch):
    assert build(monkeypatch) == 0
    assert Path("output/a-cards.pdf").is_file()


@pytest.mark.parametrize("options", [["--out", "~/cards"], ["--out=~/cards"]])
def test_a_tilde_that_no_shell_expanded_means_home(monkeypatch, tmp_path, options):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "me"))
    assert build(monkeypatch, *options) == 0
    assert Path("me/cards/a-cards.pdf").is_file()


def test_many_warnings_of_one_kind_are_summed_up_and_bury_no_other(capsys):
    blurry = [problem(f"photo {n}", kind="blurry", severity="warning") for n in range(500)]
    show_warnings([*blurry, problem("odd one", kind="other", severity="warning")])
    assert capsys.readouterr().err.splitlines() == [
        *(f"Warning: photo {n}" for n in range(3)),
        "Warning: and 497 more of this kind (blurry). pnp check --json lists them all.",
        "Warning: odd one",
    ]


def test_a_cards_text_cannot_steer_the_terminal(pnp):
    Path("cards.csv").write_text("id,text\na\u202e,\x1b[2Jred \u2067herring\n", "utf-8")
    listed = pnp("cards", "cards.csv").out
    assert "red herring" in listed
    assert not {"\x1b", "\u202e", "\u2067"} & {*listed}
