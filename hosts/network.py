"""The addresses at which other devices can reach this machine, as they are now."""

import ipaddress
import re
import socket
from collections.abc import Iterator
from typing import Literal, NamedTuple

import ifaddr

# How VPNs, containers and virtual machines name their adapters, on Linux and macOS, then Windows.
VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|gpd|zt|feth|nordlynx|docker|podman|cni|br-|bridge\d|veth|virbr"
    r"|lx[cd]br|incusbr|vmnet|vnic|vboxnet|awdl|llw)"
    r"|vpn|virtual|vmware|hyper-v|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect"
    r"|pangp|fortinet|juniper|zscaler|cloudflare|loopback|bluetooth",
    re.IGNORECASE,
)
OVERLAYS = ipaddress.ip_network("100.64.0.0/10")

Kind = Literal["network", "name", "virtual"]


class Host(NamedTuple):
    name: str  # As it is written in a URL.
    kind: Kind
    adapter: str = ""


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def reachable_hosts(bound_to: str) -> list[Host]:
    """The likeliest first. Empty if only this machine can connect."""
    if is_loopback(bound_to):
        return []
    if bound_to not in ("0.0.0.0", "::"):
        return [Host(in_url(bound_to), "network")]
    hosts = [host for _, host in sorted(_ranked_addresses(with_ipv6=bound_to == "::"))]
    return [*hosts, Host(own_names()[0], "name")] if hosts else []


def own_names() -> list[str]:
    """What a local network may call this machine."""
    full = socket.gethostname().lower()
    short = full.partition(".")[0]
    return [f"{short}.local", short, full]


def _ranked_addresses(*, with_ipv6: bool) -> Iterator[tuple[tuple[int, ...], Host]]:
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            ip = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if ip.is_loopback or ip.is_link_local or (ip.version == 6 and not with_ipv6):
                continue
            names = (adapter.nice_name, each.nice_name)
            has_no_neighbours = ip.version == 4 and each.network_prefix > 30
            is_virtual = any(map(VIRTUAL.search, names)) or has_no_neighbours or ip in OVERLAYS
            # An address that ends in 1 is usually this machine's end of a network that it made.
            # Homes and schools use 192.168 or 10, and container bridges favour 172.
            rank = (
                is_virtual,
                ip.version,
                ip.packed[-1] == 1,
                {192: 0, 10: 1}.get(ip.packed[0], 2),
            )
            yield (
                rank,
                Host(in_url(str(ip)), "virtual" if is_virtual else "network", each.nice_name),
            )
