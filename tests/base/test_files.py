"""Files replace the earlier ones together or not at all, and dead runs' drafts are cleared."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pnp.base.errors import PnpError
from pnp.base.files import check_writable, staged

OUT = Path("out")
WAITING = """
import sys
from pathlib import Path
from pnp.base.files import staged
with staged(Path("out")) as staging:
    staging.write(Path("out/deep/er/theirs"), b"theirs")
    print("drafted", flush=True)
    sys.stdin.read()
"""


def contents():
    files = (path for path in OUT.rglob("*") if path.is_file())
    return {path.relative_to(OUT).as_posix(): path.read_bytes() for path in files}


def write(data, *names):
    with staged(OUT) as staging:
        for name in names:
            staging.write(OUT / name, data)


@pytest.fixture
def other_run():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-c", WAITING], **pipes) as run:
        assert run.stdout.readline().strip() == b"drafted"
        yield run


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize(
    "fault", [PermissionError(errno.EACCES, "Denied"), OSError(errno.EIO, "I/O"), KeyboardInterrupt]
)
def test_a_last_file_that_cannot_be_replaced_puts_the_others_back(monkeypatch, fault, links):
    write(b"old", "a", "z")
    replace = os.replace

    def refusing(source, target):
        if Path(target).name == "z":
            raise fault
        replace(source, target)

    def no_links(*_):
        raise OSError(errno.EPERM, "Not on this disk")

    monkeypatch.setattr(os, "replace", refusing)
    if not links:
        monkeypatch.setattr(os, "link", no_links)
    with pytest.raises((PnpError, KeyboardInterrupt)) as caught:
        write(b"new", "a", "sub/new", "z")
    assert contents() == {"a": b"old", "z": b"old"}
    assert not (OUT / "sub").exists()
    if isinstance(fault, PermissionError):
        (problem,) = caught.value.problems
        assert (problem.kind, Path(problem.file)) == ("file-in-use", OUT / "z")


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_pdf_that_is_open_in_a_viewer_is_named_and_nothing_is_replaced(pnp):
    arguments = ("build", "--only", "male-01,track,rules", "--out", OUT)
    assert pnp(*arguments).code == 0
    before = contents()
    with (OUT / "faces-part-rules.pdf").open("rb"):
        result = pnp(*arguments, "--ink", "grey")
    assert result.code == 1 and "faces-part-rules.pdf: this file is open" in result.err
    assert contents() == before
    assert pnp(*arguments, "--ink", "grey").code == 0


def test_a_killed_runs_drafts_are_cleared_by_the_next(other_run):
    other_run.kill()
    other_run.wait()
    assert contents()
    write(b"ours", "ours")
    assert [path.name for path in OUT.iterdir()] == ["ours"]


def test_a_running_ones_drafts_are_left_alone(other_run):
    write(b"ours", "ours")
    other_run.stdin.close()
    assert other_run.wait() == 0
    assert contents() == {"ours": b"ours", "deep/er/theirs": b"theirs"}


def test_only_our_own_leftovers_are_cleared():
    OUT.mkdir()
    for name in (".0123456789ab.part", ".ba9876543210.part", "film.part", ".notes.part"):
        (OUT / name).write_bytes(b"half")
        if name != ".ba9876543210.part":
            os.utime(OUT / name, (1e9, 1e9))
    write(b"", "ours")
    assert set(contents()) == {"ours", ".ba9876543210.part", "film.part", ".notes.part"}


def test_trying_a_folder_leaves_nothing():
    check_writable(OUT / "not" / "yet")
    assert not OUT.exists()
