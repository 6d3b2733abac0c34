"""Where phones can reach this computer. The interfaces are only read: no packet is sent."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address
from urllib.parse import urlsplit

import ifaddr

from pnp.base.errors import PnpError, in_option
from pnp.deck.codes import QR_BASE

NAME = str(urlsplit(QR_BASE).hostname)
EVERYWHERE = "0.0.0.0"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|br-|bridge|veth|virbr|lx[cd]|cni|gpd|cscotun|awdl|llw)"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|proton|mullvad|warp"
    r"|anyconnect|pangp|fortinet|virtual|vbox|vmnet|vmware|docker|podman",
    re.IGNORECASE,
)
# Home routers first, then offices and phones' hotspots.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_SMALLEST_LAN = 29


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the room's Wi-Fi first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if not isinstance(each.ip, str) or (address := IPv4Address(each.ip)).is_loopback:
                continue
            virtual = bool(_VIRTUAL.search(adapter.nice_name))
            tunnel = virtual or each.network_prefix > _SMALLEST_LAN
            private = next((n for n, net in enumerate(_PRIVATE) if address in net), len(_PRIVATE))
            ranked.append((address.is_link_local, tunnel, private, each.ip))
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def parse_public_url(text: str) -> str:
    """The origin that a browser would send for this address."""
    try:
        parts = urlsplit(text.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        extra = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme in ("http", "https") and re.fullmatch(r"[\w.:-]+", name) and not extra:
            usual = port in (None, 443 if parts.scheme == "https" else 80)
            return f"{parts.scheme}://{_bracketed(name)}{'' if usual else f':{port}'}"
    except ValueError:
        pass
    raise PnpError(
        f'"{text}" cannot be used. Give your tunnel\'s address with nothing after the name, like '
        "https://games.example.org.",
        in_option("public_url"),
        kind="bad-address",
    )


def _bracketed(name: str) -> str:
    return f"[{name}]" if ":" in name else name


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


@dataclass(frozen=True)
class Addresses:
    host: str
    """What the server listens on."""
    port: int
    public: str | None = None

    def names(self) -> list[str]:
        """Read afresh each time, since a laptop may change networks in mid-game."""
        if self.host in (EVERYWHERE, "::"):
            return lan_addresses() or ["127.0.0.1"]
        return [self.host.lower()]

    def url(self, name: str) -> str:
        return f"http://{_bracketed(name)}:{self.port}"

    def urls(self) -> list[str]:
        """The one to show players comes first."""
        return [*filter(None, [self.public]), *map(self.url, self.names())]

    def is_ours(self, name: str) -> bool:
        """Any other name may be a stranger's site that points at this computer."""
        computer = socket.gethostname().lower().removesuffix(".local")
        public = urlsplit(self.public).hostname if self.public else None
        fixed = (NAME, *_LOOPBACK, self.host.lower(), computer, f"{computer}.local", public)
        name = name.lower().removesuffix(".")
        return name in fixed or name in self.names()
