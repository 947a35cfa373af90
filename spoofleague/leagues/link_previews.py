"""What a chat shows of an invitation: the league's name, and nothing else about it."""

import re

from django.http import HttpRequest
from django.templatetags.static import static

from spoofleague.leagues.models import League
from spoofleague.web.links import link_to

# Signal calls itself WhatsApp, and iMessage calls itself facebookexternalhit. Cubot makes phones.
_CRAWLERS = re.compile(
    r"^whatsapp|^viber|facebookexternalhit|(?<!cu)bot\b|crawler|spider|preview|\+https?://",
    re.IGNORECASE,
)


def is_crawler(request: HttpRequest) -> bool:
    """A person whose browser is taken for one gets past with a button, which adds `?person`."""
    if request.method == "POST" or "person" in request.GET:
        return False
    return bool(_CRAWLERS.search(request.headers.get("User-Agent", "")))


def preview_of(request: HttpRequest, league: League) -> dict[str, str]:
    """The picture is a static file, so that no crawler can make the server draw."""
    return {
        "league": league.name,
        "url": link_to(request, request.path).url,
        "picture": link_to(request, static("spoofleague/icon-512.png")).url,
    }
