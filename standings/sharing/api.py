from datetime import date

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from standings.sharing.posts import crowned_week, post_of_king, post_of_trophy
from standings.sharing.responses import png

_gives_png = extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})


class CardRoute(LeagueRoute):
    permission_classes = [Members]

    @_gives_png
    def get(self, request: Request, day: date) -> HttpResponse:
        """Get the card of a week's king, as a PNG of 1200 by 630."""
        post = post_of_king(self.league, crowned_week(self.league, day))
        return png(request, self.league, post.picture)


class ChampionCardRoute(LeagueRoute):
    permission_classes = [Members]

    @_gives_png
    def get(self, request: Request, championship_id: int) -> HttpResponse:
        """Get the champion's card, as a PNG of 1200 by 630."""
        post = post_of_trophy(self.league, championship_id, is_spoon=False)
        return png(request, self.league, post.picture)


class SpoonCardRoute(LeagueRoute):
    permission_classes = [Members]

    @_gives_png
    def get(self, request: Request, championship_id: int) -> HttpResponse:
        """Get the wooden spoon's card, as a PNG of 1200 by 630."""
        post = post_of_trophy(self.league, championship_id, is_spoon=True)
        return png(request, self.league, post.picture)
