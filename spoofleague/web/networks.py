"""This machine's networks, and which addresses and names are out of the internet's reach."""

import os
import shutil
import socket
import subprocess
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Literal

import psutil

Address = IPv4Address | IPv6Address
# Python's `is_private` leaves out Tailscale's range, and takes in Teredo's, which anybody can use.
_PRIVATE = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("100.64.0.0/10", "::1/128", "fc00::/7", "fe80::/10"),
    )
]
_PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".home.arpa", ".internal")
_DOCKER_DESKTOP = ip_network("192.168.65.0/24")
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet", "utun")


def address_in(text: str) -> Address | None:
    try:
        address = ip_address(text.strip().strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address  # as `--host ::` sees IPv4


def is_private(address: Address) -> bool:
    return any(address in network for network in _PRIVATE)


def is_private_host(host: str) -> bool:
    """Of a name or an address, with no port."""
    if address := address_in(host):
        return address.is_unspecified or is_private(address)
    return "." not in host or host.endswith(_PRIVATE_ENDINGS)


def bridges() -> list[IPv4Network | IPv6Network]:
    """A container's own networks. Whoever comes by a published port may seem to be on one."""
    found = [_DOCKER_DESKTOP]
    for entries in psutil.net_if_addrs().values():
        for entry in entries:
            address, mask = address_in(entry.address), address_in(entry.netmask or "")
            if address and mask and not address.is_loopback:
                found.append(ip_network((address.packed, int(mask).bit_count()), strict=False))
    return found


@cache
def private_network() -> Literal["container", "wsl", None]:
    """What keeps the site on a network of its own, whose addresses no phone can reach."""
    if os.environ.get("SPOOFLEAGUE_IN_CONTAINER"):  # deploy/Dockerfile sets it
        return "container"
    if shutil.which("wslinfo"):
        reply = subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, text=True)
        if reply.stdout.strip() == "nat":
            return "wsl"
    return None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses that a phone might reach, the likeliest first."""
    stats = psutil.net_if_stats()
    found = [
        (name.startswith(_VIRTUAL_INTERFACES), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        if name in stats and stats[name].isup
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]
