"""Taking the port, and telling the operator where the site is."""

import errno
import io
import ipaddress
import socket
import sys

import segno
from django.conf import settings
from django.core.management.base import CommandError

from spoofleague import installation

BACKLOG = 1024
WHITE_ON_BLACK, RESET = "\x1b[97;40m", "\x1b[0m"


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
            advice = "it is already in use. Stop the program that has it, or choose another --port"
        elif code == errno.EACCES:
            advice = "it needs privileges. Choose a --port above 1023"
        else:
            advice = "--host must be an address of this machine, such as 127.0.0.1 or 0.0.0.0"
        raise CommandError(f"Cannot listen on {host} port {port}: {advice}.") from error


def greeting(host: str, port: int, encoding: str | None) -> str:
    bound = ipaddress.ip_address(host)
    lines = [f"Spoof League is at {_url('127.0.0.1' if bound.is_unspecified else host, port)}"]
    if settings.PUBLIC_URL:
        phone_urls = [f"{settings.PUBLIC_URL}/"]
    elif bound.is_unspecified:
        phone_urls = [_url(lan, port) for lan in installation.lan_addresses()]
    else:
        phone_urls = [] if bound.is_loopback else [_url(host, port)]

    if phone_urls:
        lines.append(f"On a phone, open {' or '.join(phone_urls)}")
        if (encoding or "").lower().startswith("utf"):
            lines += ["", *_qr_code(phone_urls[0]), ""]
    elif bound.is_loopback:
        lines.append("Only this computer can reach it. To let phones in, add --host 0.0.0.0")
    else:
        lines.append("This computer is on no network, so phones cannot reach it yet.")
    lines.append(f"The data folder is {settings.DATA_DIR}. Ctrl-C stops the site.")
    return "\n".join(lines)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _qr_code(url: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    if sys.stdout.isatty():  # a light theme would turn the code into its negative
        return [f"{WHITE_ON_BLACK}{row}{RESET}" for row in rows]
    return rows
