"""Two ways to the server: `table` calls it in this process, and `server` is `pnp serve`."""

import pytest

from pnp.table import companion
from tests.table.phones import Table
from tests.table.serving import Server


@pytest.fixture(scope="session")
def compiled():
    return {}


@pytest.fixture(autouse=True)
def pages_compiled_once(monkeypatch, compiled):
    """Compiling the templates would be most of the cost of a short test."""
    make = companion._environment

    def kept(games, static):
        key = (*games, *static.values())
        if key not in compiled:
            compiled[key] = make(games, static)
        return compiled[key]

    monkeypatch.setattr(companion, "_environment", kept)


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def server():
    running = Server()
    yield running
    assert running.kill() == ""
