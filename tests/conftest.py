"""Every test gets its own PNP_HOME and folder, and `pnp` to run commands as a user would."""

import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from pnp.cli.main import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, tmp_path, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PNP_HOME", str(folder))
    monkeypatch.setenv("PNP_DEBUG", "1")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.chdir(tmp_path)
    return folder


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def pnp(capsys):
    """`pnp("cards", "faces", "--json")` runs in this process and gives a `Result`."""

    def command(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return command
