"""Facts about this installation that the settings are made from."""

import hashlib
import hmac
import ipaddress
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import psutil

_P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet", "utun")


def secret_key(data_dir: Path) -> str:
    """The key in the data folder, made on first use. Of processes that race, one wins."""
    path = data_dir / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=data_dir, delete=False) as draft:
            draft.write(secrets.token_urlsafe(64))
            draft.flush()
            os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
        os.unlink(draft.name)
    make_private(path)  # it may have been copied in
    return path.read_text().strip()


def make_private(*files: Path) -> None:
    """Only for their owner, whatever the folder allows. A file that is absent is passed over."""
    for file in files:
        with suppress(OSError):  # or it is another user's, or on a disk that has no modes
            if (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)


def push_key(secret: str) -> int:
    """The private P-256 key that signs Web Push, made from the secret key.

    So whatever shares or backs up that file has this key too. Browsers' subscriptions are tied to
    it: never change how it is made.
    """
    digest = hmac.digest(secret.encode(), b"spoofleague web push", "sha512")
    return int.from_bytes(digest) % (_P256_ORDER - 1) + 1


def release(folders: Iterable[Path]) -> str:
    """A digest of the code, templates and static files. It changes when any of them does."""
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.suffix in {".py", ".html", ".css", ".js", ".svg", ".png"}:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def public_url(text: str) -> str:
    """As a browser spells an origin. The ValueError's words follow the name of the setting."""
    with suppress(ValueError):
        url = urlsplit(text.strip().rstrip("/").lower())
        if url.scheme in {"http", "https"} and url.hostname and not (url.path or url.query):
            default_port = ":443" if url.scheme == "https" else ":80"
            return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"
    raise ValueError(
        "must be a scheme and a host with no path, "
        f"such as https://spoof.example.org, not {text!r}."
    )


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
        (name.startswith(VIRTUAL_INTERFACES), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        if name in stats and stats[name].isup
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def own_hosts() -> list[str]:
    """Every name and address of this machine, as a Host header would spell it."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    hosts = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]", name, short, f"{short}.local"]
    for entries in psutil.net_if_addrs().values():
        for entry in entries:
            if entry.family == socket.AF_INET:
                hosts.append(entry.address)
            elif entry.family == socket.AF_INET6:
                hosts.append(f"[{entry.address.partition('%')[0]}]")
    return list(dict.fromkeys(hosts))
