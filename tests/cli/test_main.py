import sys
from pathlib import Path

import pytest

from pnp.cli.main import main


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
