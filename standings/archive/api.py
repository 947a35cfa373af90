from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from spoofleague.api.base import LeagueRoute
from standings.archive.exporting import export_league


class WholeLeague(LeagueRoute):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Download the whole league, for `restore_league`. For owners: it has dates of birth."""
        name = f"{self.league.slug}-{self.league.today}.json"
        return StreamingHttpResponse(
            export_league(self.member),
            content_type="application/json",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )
