from functools import partial

from django.http import FileResponse
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.downloads import download
from spoofleague.leagues.models import League
from standings.exporting.rows import csv_chunks
from standings.exporting.workbook import write_workbook

_CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def file_name(league: League, extension: str) -> str:
    """In plain ASCII, which every client and file system takes: Café Zoë gives cafe-zoe."""
    return f"{slugify(league.name) or 'spoof'}-{league.today}.{extension}"


class Csv(LeagueRoute):
    permission_classes = [Members]

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> FileResponse:
        """Export the games as CSV."""
        name, chunks = file_name(self.league, "csv"), csv_chunks(self.league)
        return download(request, self.league, name, _CSV, lambda file: file.writelines(chunks))


class Xlsx(LeagueRoute):
    permission_classes = [Members]

    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """Export the games, the table and the kings as a workbook."""
        name, write = file_name(self.league, "xlsx"), partial(write_workbook, self.league)
        return download(request, self.league, name, XLSX, write)
