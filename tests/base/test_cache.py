import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from pnp.base import limits
from pnp.base.cache import cached, trim
from pnp.base.folders import cache_folder


def test_a_result_is_made_once():
    assert cached("key", lambda: b"first") == b"first"
    assert cached("key", lambda: b"second") == b"first"
    assert cached("other", lambda: b"second") == b"second"


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: data[:-1] + b"!", lambda _: b""]
)
def test_a_damaged_entry_is_made_again(damage):
    cached("key", lambda: b"first")
    (entry,) = cache_folder().iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cached("key", lambda: b"again") == b"again"


def test_a_cache_that_cannot_be_written_is_done_without():
    cache_folder().write_text("a file where the folder should be")
    assert cached("key", lambda: b"result") == b"result"
    trim()


def test_rivals_never_see_half_an_entry():
    data = os.urandom(500_000)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda n: cached(f"{n // 4}", lambda: data), range(24))) == {data}


def test_trimming_keeps_what_was_used_last(monkeypatch):
    for key in "abc":
        cached(key, lambda: b"x" * 1000)
    for entry in cache_folder().iterdir():
        os.utime(entry, (1, 1))
    cached("b", lambda: b"")
    monkeypatch.setattr(limits, "CACHE_BYTES", 1500)
    trim()
    assert [len(cached(key, lambda: b"")) for key in "abc"] == [0, 1000, 0]


@pytest.mark.parametrize("command", ["build", "preview", "export png"])
def test_every_command_that_draws_trims_the_cache(pnp, monkeypatch, command):
    cached("old", lambda: b"x" * 1000)
    monkeypatch.setattr(limits, "CACHE_BYTES", 0)
    assert pnp(*command.split(), "faces", "--only", "animal-01").code == 0
    assert not list(cache_folder().iterdir())
