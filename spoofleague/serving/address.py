"""Taking the port, and telling the operator where the site is."""

import errno
import io
import ipaddress
import socket
import sys

import segno
from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError

from spoofleague.leagues import signup
from spoofleague.serving import container, daily_backup
from spoofleague.web import networks, restart_hints

BACKLOG = 1024
WHITE_ON_BLACK, RESET = "\x1b[97;40m", "\x1b[0m"
_NO_VOLUME = (
    "The leagues are safe in the database, but {folder} is not on a volume. Each new container "
    "makes a new secret key, which turns off every phone's notices. Add a volume there."
)
_WSL_ADVICE = """\
Phones cannot reach it, because WSL keeps a network of its own. In Windows 11:
  1. Open WSL Settings, and under Networking set the mode to Mirrored.
  2. Run these in PowerShell, as an administrator, and then start the site again:
     New-NetFirewallHyperVRule -Name Spoof -DisplayName Spoof -Direction Inbound \
-Protocol TCP -LocalPorts {port} -VMCreatorId '{{40E0AC32-46A5-438A-A0B2-2B479E8F2E90}}'
     wsl --shutdown"""


def listen(host: str, port: int) -> socket.socket:
    """The supervisor keeps this socket, so callers queue while a web process is replaced."""
    host = host.strip("[]")
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
            backlog=BACKLOG,
        )
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            advice = (
                "it is already in use, perhaps by Spoof League in another window. Stop that, "
                'or choose another --port (after make, that is ARGS="--port 8001")'
            )
        elif code == errno.EACCES:
            advice = "it needs privileges. Choose a --port above 1023"
        else:
            advice = "--host must be an address of this machine, such as 127.0.0.1 or 0.0.0.0"
        raise CommandError(f"Cannot listen on {host} port {port}: {advice}.") from error


def greeting(
    host: str, port: int, encoding: str | None, public_url: str = "", funnel: bool = False
) -> str:
    public_url, here = public_url or settings.PUBLIC_URL, local_url(host, port)
    phone_urls = [public_url] if public_url else _network_urls(host, port)
    try:
        code = signup.make_first_league_code()
    except DatabaseError:  # the site must still start, to say what is wrong
        code = ""
    first_page = f"/?{signup.FIRST}={code}" if code else "/"
    if funnel:
        lines = [
            f"Spoof League is at {public_url}/ for any phone, anywhere.",
            "The first time, that can take ten minutes to start working.",
            f"On this computer it is also at {here}{first_page}",
        ]
        if not code:
            lines.append("For a league that you made before sharing, sign in with a code.")
    elif phone_urls:
        choices = " or ".join(f"{url}/" for url in phone_urls)
        lines = [f"Spoof League is at {here}/", f"On a phone, open {choices}"]
    else:
        lines = [f"Spoof League is at {here}/", _why_no_phone(host, port)]

    if phone_urls and (encoding or "").lower().startswith("utf"):
        lines += ["", *_qr_code(phone_urls[0] + first_page), ""]
    if code:
        lines.append(f"Start the first league at {(phone_urls or [here])[0]}{first_page}")
    if public_url and settings.OPEN_SIGNUP:
        lines.append("Anybody can start a league here. Unset SPOOFLEAGUE_OPEN_SIGNUP to end that.")
    elif settings.OPEN_SIGNUP is False:
        lines.append("Sign-up is closed. `spoofleague create_league NAME` starts a league.")
    if settings.IMAGE_USER and not container.is_on_a_volume(settings.DATA_DIR):
        lines.append(_NO_VOLUME.format(folder=settings.DATA_DIR))
    lines.append(daily_backup.plan())
    lines.append(f"The data folder is {settings.DATA_DIR}. Ctrl-C stops the site.")
    return "\n".join(lines)


def local_url(host: str, port: int) -> str:
    return _url("127.0.0.1" if ipaddress.ip_address(host).is_unspecified else host, port)


def _network_urls(host: str, port: int) -> list[str]:
    bound = ipaddress.ip_address(host)
    if bound.is_loopback or networks.private_network():
        return []
    hosts = networks.lan_addresses() if bound.is_unspecified else [host]
    return [_url(host, port) for host in hosts]


def _why_no_phone(host: str, port: int) -> str:
    if ipaddress.ip_address(host).is_loopback:
        return (
            "Only this computer can reach it. To let phones in, stop it and run one of these:\n"
            f"  from anywhere:    {restart_hints.for_anywhere()}\n"
            f"  on this network:  {restart_hints.for_this_network()}\n"
            f"{restart_hints.reminder()}"
        ).rstrip()
    if networks.private_network() == "wsl":
        return _WSL_ADVICE.format(port=port)
    if networks.private_network() == "container":
        return "Phones reach a container by its host's address. Give that in SPOOFLEAGUE_URL."
    return "This computer is on no network, so phones cannot reach it yet."


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _qr_code(url: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    if sys.stdout.isatty():  # a light theme would turn the code into its negative
        return [f"{WHITE_ON_BLACK}{row}{RESET}" for row in rows]
    return rows
