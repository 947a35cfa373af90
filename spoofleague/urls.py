"""Joins up the apps' addresses. A module may list any of:

- `site`: addresses from the root
- `pages`: under /l/SLUG/
- `routes`: under /api/v1/leagues/SLUG/
"""

from importlib import import_module

from django.urls import URLPattern, include, path

from spoofleague import health, offline
from spoofleague.api import reference

MODULES = [
    "games.urls",
    "standings.tables.urls",
    "spoofleague.leagues.urls",
    "games.play.urls",
    "games.importing.urls",
    "games.championships.urls",
    "standings.crowns.urls",
    "standings.administration.urls",
    "standings.records.urls",
    "standings.seasons.urls",
    "standings.tab.urls",
    "standings.whiteboard.urls",
    "standings.card.urls",
    "standings.exporting.urls",
    "standings.archive.urls",
    "spoofleague.announcements.urls",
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

handler400 = "spoofleague.errors.bad_request"
handler403 = "spoofleague.errors.forbidden"
handler404 = "spoofleague.errors.not_found"
handler500 = "spoofleague.errors.server_error"
