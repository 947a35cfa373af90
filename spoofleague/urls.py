"""Joins up the apps' addresses. A module may list any of:

- `site`: addresses from the root
- `pages`: under /l/SLUG/
- `routes`: under /api/v1/leagues/SLUG/
"""

from importlib import import_module

from django.urls import URLPattern, include, path

from spoofleague.api import reference
from spoofleague.serving import health
from spoofleague.web import offline

MODULES = [
    "spoofleague.leagues.urls",
    "spoofleague.announcements.urls",
    "games.book.urls",
    "games.players.urls",
    "games.activity.urls",
    "games.play.urls",
    "games.championships.urls",
    "standings.join.urls",
    "standings.home.urls",
    "standings.leaderboard.urls",
    "standings.crowns.urls",
    "standings.records.urls",
    "standings.seasons.urls",
    "standings.tab.urls",
    "standings.whiteboard.urls",
    "standings.sharing.urls",
    "standings.review.urls",
    "standings.exports.urls",
    "standings.notices.urls",
    "standings.manage.urls",
    "standings.manage.imports.urls",
]


def _gather(kind: str) -> list[URLPattern]:
    return [url for name in MODULES for url in getattr(import_module(name), kind, [])]


urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("l/<slug:slug>/", include(_gather("pages"))),
    path("api/v1/leagues/<slug:slug>/", include(_gather("routes"))),
    *_gather("site"),
    path("healthz/scheduler", health.scheduler, name="scheduler_health"),
    path("api/v1/", reference.reference, name="api_reference"),
    path("api/v1/schema/", reference.schema, name="api_schema"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("offline/", offline.offline, name="offline"),
]

handler400 = "spoofleague.web.errors.bad_request"
handler403 = "spoofleague.web.errors.forbidden"
handler404 = "spoofleague.web.errors.not_found"
handler500 = "spoofleague.web.errors.server_error"
