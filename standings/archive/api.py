from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from spoofleague.api.base import LeagueRoute
from spoofleague.downloads import download
from standings.archive.exporting import export_league


class WholeLeague(LeagueRoute):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> FileResponse:
        """Download the whole league. It is for `restore_league`, and has dates of birth."""
        name, chunks = f"{self.league.slug}-{self.league.today}.json", export_league(self.member)
        return download(
            request, self.league, name, "application/json", lambda file: file.writelines(chunks)
        )
