"""A web process: waitress on the supervisor's socket.

Waitress gives a request to a thread only once it has arrived whole, so a slow phone costs a
socket and nothing else.
"""

import resource
import socket
import sys
from typing import Any

from django.urls import reverse
from waitress import create_server, wasyncore

from spoofleague.serving import child, uploads

THREADS = 8  # fewer than the connections in PostgreSQL's pool
CONNECTIONS = 2000
_LONGEST_STALL_MS = 120_000  # waitress never drops a download that is not being read
LARGEST_BODY = 24 * 1024 * 1024  # just past an import's limit, which Django explains better


def connection_limit() -> int:
    """As many as there are descriptors for: each may need a socket and a spool file."""
    spare = 200
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS + spare
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return max(wanted - spare, wanted // 2) // 2


def make_server(application: Any, listener: socket.socket) -> Any:
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux. Each connection inherits it.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _LONGEST_STALL_MS)
    server = create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=connection_limit(),
        asyncore_use_poll=True,  # select() stops at 1,024 descriptors
        max_request_body_size=LARGEST_BODY,
        recv_bytes=64 * 1024,
        clear_untrusted_proxy_headers=False,  # the middleware judges them
        log_socket_errors=False,
        ident="spoofleague",
    )
    server.channel_class = uploads.Channel
    return server


def main() -> None:
    from spoofleague.wsgi import application

    reverse("healthz")  # loads every view now, not during the first request
    sys.setswitchinterval(0.001)  # a long import yields to short requests sooner
    server = make_server(application, socket.socket(fileno=int(sys.argv[1])))
    child.work_until_released(server.run)

    server.trigger.pull_trigger(lambda: wasyncore.dispatcher.close(server))
    child.leave(
        busy=lambda: any(
            channel.requests or channel.total_outbufs_len
            for channel in list(server.active_channels.values())
        )
    )


if __name__ == "__main__":
    main()
