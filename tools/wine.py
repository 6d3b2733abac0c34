"""Run the command line's tests on Windows Python, under Wine. Arguments go to pytest.

Needs `wine`, `micromamba` and GNU `ld` on the path. The first run installs into build/wine.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "build" / "wine"
PYTHON = "3.11"
TESTS = ("tests/cli", "tests/base", "tests/publish")
# NumPy 2 calls functions that Wine 8 lacks.
# pip judges markers by the system that it runs on, so it would leave out colorama.
TEST_TOOLS = ("pytest", "hypothesis", "httpx", "numpy<2", "pypdf", "pexpect", "colorama")


def supply_random_numbers(library: Path) -> None:
    """Wheels written in Rust need a library that Wine 8 lacks. Ours forwards to an older one."""
    exports = FOLDER / "random.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", "ascii")
    link = ["ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", str(library), str(exports)]
    subprocess.run(link, check=True)


def install() -> Path:
    python = FOLDER / "python" / "python.exe"
    if not python.exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
        create += ["--platform", "win-64", "--prefix", str(python.parent), f"python={PYTHON}"]
        subprocess.run(create, check=True)
    if not (library := python.with_name("bcryptprimitives.dll")).exists():
        supply_random_numbers(library)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["cjk"], *TEST_TOOLS]
    listed, note = "\n".join(wanted), FOLDER / "installed.txt"
    if not note.exists() or note.read_text("utf-8") != listed:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-compile"]
        pip += ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
        packages = python.parent / "Lib" / "site-packages"
        subprocess.run([*pip, "--target", str(packages), *wanted], check=True)
        note.write_text(listed, "utf-8")
    return python


def main(arguments: list[str]) -> int:
    if missing := [name for name in ("wine", "micromamba", "ld") if not shutil.which(name)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    command = ["wine", str(install()), "-u", "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    if not any(each.startswith("tests") for each in arguments):
        command += TESTS
    environment = os.environ | {
        "WINEPREFIX": str(FOLDER / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "winedbg.exe=d",
        "PYTHONPATH": f"Z:{ROOT}",
    }
    # Under Wine, Python cannot start with a file as one of its standard streams.
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **streams) as run:
        run.stdin.close()
        while chunk := run.stdout.read1():
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    return run.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
