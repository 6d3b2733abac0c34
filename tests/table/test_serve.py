"""The command: its addresses, its name, what it prints and how it stops."""

import os
import queue
import signal
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
import zeroconf
import zxingcpp
from PIL import Image

from pnp.base.errors import PnpError
from pnp.cli.invitation import invite
from pnp.games import all_games
from pnp.table.addresses import EVERYWHERE, Addresses, parse_public_url
from pnp.table.announcing import announced
from pnp.table.server import serving
from tests.table.serving import Server

LOOPBACK = ("--host", "127.0.0.1", "--no-mdns")


def fake_interfaces(monkeypatch, *interfaces):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, bits, name)]) for name, ip, bits in interfaces
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    "other",
    [
        ("utun4", "192.168.200.6", 24),
        ("wg0", "10.8.0.2", 24),
        ("tailscale0", "100.101.4.5", 32),
        ("docker0", "172.17.0.1", 16),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
        ("TAP-Windows Adapter V9", "10.0.0.2", 24),
        ("office", "10.0.0.9", 32),
        ("eth1", "169.254.3.3", 16),
    ],
)
@pytest.mark.parametrize("wifi", ["192.168.1.20", "10.1.1.7", "172.20.10.2"])
def test_the_wifi_comes_before_a_vpn_or_a_virtual_network(monkeypatch, other, wifi):
    ipv6 = ("en0", ("fe80::1", 0, 1), 64)
    fake_interfaces(monkeypatch, ("lo", "127.0.0.1", 8), other, ipv6, ("en0", wifi, 24))
    addresses = Addresses(EVERYWHERE, 8642)
    assert addresses.names() == [wifi, other[1]]
    assert addresses.is_ours(other[1]) and not addresses.is_ours("192.168.1.21")


def test_the_printed_codes_scan_and_the_alternatives_are_listed(monkeypatch, capsys):
    fake_interfaces(monkeypatch, ("tun0", "10.8.0.2", 24), ("wlan0", "192.168.1.20", 24))
    invite(Addresses(EVERYWHERE, 8642), "s" * 24, named=True)
    printed = capsys.readouterr().out
    picture = Image.new("L", (100, 120))
    for y, line in enumerate(printed.splitlines()):
        for x, character in enumerate(line):
            picture.putpixel((x, 2 * y), 255 * (character in "█▀"))
            picture.putpixel((x, 2 * y + 1), 255 * (character in "█▄"))
    codes = zxingcpp.read_barcodes(picture.resize((600, 720), Image.Resampling.NEAREST))
    home = "http://192.168.1.20:8642/"
    assert {code.text for code in codes} == {home, f"{home}host/{'s' * 24}"}
    assert "http://10.8.0.2:8642" in printed and "http://pnp.local:8642" in printed


def test_a_public_url_is_an_origin():
    assert parse_public_url("HTTPS://Games.Example.org:443/") == "https://games.example.org"
    for wrong in (
        "games.example.org",
        "https://x.example/pnp",
        "ftp://x",
        "http://[",
        "http://x:y",
    ):
        with pytest.raises(PnpError, match="public_url"):
            parse_public_url(wrong)


def test_the_name_is_announced_and_withdrawn(monkeypatch):
    services, registered, closed = [], threading.Event(), threading.Event()

    class Responder:
        def __init__(self, interfaces):
            self.register_service = lambda service: (services.append(service), registered.set())

        def __enter__(self):
            return self

        def __exit__(self, *_):
            closed.set()

    monkeypatch.setattr(zeroconf, "Zeroconf", Responder)
    with announced(Addresses("192.168.1.20", 8642), pytest.fail):
        assert registered.wait(30)
        assert not closed.is_set()
    assert closed.wait(30)
    assert [(s.server, s.parsed_addresses()) for s in services] == [
        ("pnp.local.", ["192.168.1.20"])
    ]


def test_the_name_follows_the_computer_to_another_network(monkeypatch):
    heard = queue.Queue()

    @contextmanager
    def responder(interfaces):
        yield SimpleNamespace(register_service=lambda it: heard.put(it.parsed_addresses()))
        heard.put("withdrawn")

    monkeypatch.setattr(zeroconf, "Zeroconf", responder)
    monkeypatch.setattr("pnp.table.announcing._LOOK_SECONDS", 0.01)
    fake_interfaces(monkeypatch)
    with announced(Addresses(EVERYWHERE, 8642), pytest.fail):
        fake_interfaces(monkeypatch, ("wlan0", "192.168.1.20", 24))
        assert heard.get(timeout=30) == ["192.168.1.20"]
        fake_interfaces(monkeypatch, ("wlan0", "10.1.1.7", 24))
        assert [heard.get(timeout=30) for _ in range(2)] == ["withdrawn", ["10.1.1.7"]]


def test_serving_trims_the_cache_that_it_fills(home, monkeypatch):
    monkeypatch.setattr("pnp.base.limits.CACHE_BYTES", 0)
    with serving(all_games(), "127.0.0.1", 0, False, pytest.fail) as table:
        httpx.get(f"{table.players_link}C/FPYQN1DN8.png", trust_env=False, timeout=30)
        assert any(path.is_file() for path in (home / "cache").iterdir())
    assert not any(path.is_file() for path in (home / "cache").iterdir())


def test_a_name_that_cannot_be_announced_is_only_a_warning(monkeypatch):
    def forbidden(interfaces):
        raise OSError("no multicast")

    monkeypatch.setattr(zeroconf, "Zeroconf", forbidden)
    warned = threading.Event()
    with announced(
        Addresses("192.168.1.20", 8642), lambda why: "no multicast" in why and warned.set()
    ):
        assert warned.wait(30)


def test_a_busy_port_gets_a_clear_message(server, pnp):
    result = pnp("serve", *LOOPBACK, "--port", server.port)
    assert (result.code, result.out) == (1, "")
    assert f"Port {server.port} is in use" in result.err and "--port" in result.err


def test_the_hosts_link_lasts_until_a_new_one_is_asked_for(server):
    renewed = Server("--new-host-link")
    renewed.kill()
    assert renewed.secret != server.secret


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process on Windows")
def test_a_terminal_move_is_streamed_and_ctrl_c_waits_for_no_stream(server, pnp):
    with httpx.stream("GET", f"{server.url}/events", trust_env=False, timeout=30) as stream:
        lines = stream.iter_lines()
        assert any("Pull up a chair" in line for line in lines)
        pnp("score", "new", "Ada", "Bo", "Cy")
        assert any("Ada" in line for line in lines)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
