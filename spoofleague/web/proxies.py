"""Who a request is from, and which host it may name."""

import logging
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

from spoofleague.web import networks
from spoofleague.web.networks import Address, address_in

logger = logging.getLogger(__name__)
Handler = Callable[[HttpRequest], HttpResponseBase]
_HEALTH_CHECKS = ("/healthz", "/healthz/scheduler")
_PROXY_HEADERS = (
    *("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_X_FORWARDED_HOST", "HTTP_FORWARDED"),
    *("HTTP_VIA", "HTTP_X_REAL_IP", "HTTP_CF_CONNECTING_IP", "HTTP_FLY_CLIENT_IP"),
    *("HTTP_TRUE_CLIENT_IP", "HTTP_TAILSCALE_FUNNEL_REQUEST"),
)
_IN_DOUBT = "spoofleague.in_doubt"  # in META: somebody else may be behind REMOTE_ADDR
_MOST_PEERS = 1000  # remembered, so as to judge each only once


def _is_trusted(address: Address | None) -> bool:
    return address is not None and any(address in proxy for proxy in settings.TRUSTED_PROXIES)


def _is_relayed(meta: dict[str, Any]) -> bool:
    return any(header in meta for header in _PROXY_HEADERS)


def _named_by_service(request: HttpRequest, peer: Address | None) -> Address | None:
    """A hosting service keeps its proxy's address to itself, but it is a private one."""
    if not settings.CLIENT_IP_HEADER or peer is None:
        return None
    if not (_is_trusted(peer) if settings.TRUSTED_PROXIES else networks.is_private(peer)):
        return None
    return address_in(request.headers.get(settings.CLIENT_IP_HEADER, "").rpartition(",")[2])


def _follow_forwarded_for(meta: dict[str, Any]) -> None:
    """Read from the right: whatever is left of our own proxies came from the visitor."""
    hops = [hop.strip() for hop in meta["HTTP_X_FORWARDED_FOR"].split(",")]
    while hops and _is_trusted(address_in(meta["REMOTE_ADDR"])):
        if not (hop := hops.pop()):
            return
        meta["REMOTE_ADDR"] = hop
    meta[_IN_DOUBT] = bool(hops)


def believe_proxy(get_response: Handler) -> Handler:
    """Take the visitor's address and scheme from the trusted proxy, and from nobody else."""
    judged: set[Address | None] = set()

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        peer = address_in(meta.get("REMOTE_ADDR", ""))
        is_declared = _is_trusted(peer)
        # Left to itself nginx adds no header, but it speaks HTTP/1.0, which no browser does.
        meta[_IN_DOUBT] = _is_relayed(meta) or meta.get("SERVER_PROTOCOL") == "HTTP/1.0"
        if visitor := _named_by_service(request, peer):
            meta["REMOTE_ADDR"], meta[_IN_DOUBT] = str(visitor), not is_declared
        elif is_declared and "HTTP_X_FORWARDED_FOR" in meta:
            _follow_forwarded_for(meta)
        elif peer and not is_declared and request.path not in _HEALTH_CHECKS:
            _notice_proxy(peer, _is_relayed(meta), judged)

        # An https site is behind TLS unless its proxy says otherwise: assuming http would
        # redirect in a circle.
        scheme = "https" if settings.HTTPS else None
        if is_declared:
            scheme = meta.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip() or scheme
        if scheme in ("http", "https"):
            meta["wsgi.url_scheme"] = scheme
        return get_response(request)

    return middleware


def _notice_proxy(peer: Address, is_relayed: bool, judged: set[Address | None]) -> None:
    """Say once that a proxy was not declared. Anybody can send its headers, so look further."""
    if not networks.is_private(peer):
        # Never name a stranger's address. But the site speaks no TLS, so an https one has a proxy.
        if is_relayed and settings.HTTPS and not settings.TRUSTED_PROXIES and None not in judged:
            judged.add(None)
            logger.warning(
                "This https site is behind a proxy that was not declared, so its visitors share "
                "one rate limit. Set SPOOFLEAGUE_TRUSTED_PROXY to that proxy's addresses."
            )
    elif peer not in judged and len(judged) < _MOST_PEERS:
        # A proxy marks every request. Only this machine can be both a proxy and a visitor.
        if is_relayed or not peer.is_loopback:
            judged.add(peer)
        if is_relayed:
            logger.warning(
                "%s seems to be a proxy that was not declared, so its visitors share one rate "
                "limit. If it is your proxy, add it to SPOOFLEAGUE_TRUSTED_PROXY, or on a hosting "
                "service set SPOOFLEAGUE_CLIENT_IP_HEADER. If you have no proxy, change nothing.",
                peer,
            )


def is_local(request: HttpRequest) -> bool:
    """Whether the visitor is surely on this machine or a private network, as is the site."""
    visitor = address_in(request.META.get("REMOTE_ADDR", ""))
    if request.META.get(_IN_DOUBT, True) or not visitor or not networks.is_private(visitor):
        return False
    in_container = networks.private_network() == "container"
    if in_container and any(visitor in bridge for bridge in networks.bridges()):
        return False
    # A tunnel that adds no header still shows in the host that its visitor asked for.
    site = settings.PUBLIC_URL or f"//{request.get_host()}"
    return networks.is_private_host(urlsplit(site).hostname or "")


def allow_other_hosts(get_response: Handler) -> Handler:
    """Let in two kinds of Host that ALLOWED_HOSTS cannot list.

    With no public URL, any IP address: the machine may change network, and the check guards
    only against names. And for a health check, any host: a hosting service uses its own.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = request.META.get("HTTP_HOST", "")
        if request.path in _HEALTH_CHECKS or (not settings.PUBLIC_URL and _is_ip(host)):
            request.get_host = lambda: host  # type: ignore[method-assign]
        return get_response(request)

    return middleware


def _is_ip(host: str) -> bool:
    return address_in(split_domain_port(host)[0]) is not None
