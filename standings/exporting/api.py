import tempfile

from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.leagues.models import League
from standings.exporting.rows import csv_chunks
from standings.exporting.workbook import write_workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def file_name(league: League, extension: str) -> str:
    """In plain ASCII, which every client and file system takes: Café Zoë gives cafe-zoe."""
    return f"{slugify(league.name) or 'spoof'}-{league.today}.{extension}"


class Csv(LeagueRoute):
    permission_classes = [Members]

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Export the games as CSV."""
        disposition = content_disposition_header(True, file_name(self.league, "csv"))
        return StreamingHttpResponse(
            csv_chunks(self.league),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": disposition},
        )


class Xlsx(LeagueRoute):
    permission_classes = [Members]

    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """Export the games, the table and the kings as a workbook."""
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
        write_workbook(self.league, file)
        file.seek(0)
        name = file_name(self.league, "xlsx")
        return FileResponse(file, as_attachment=True, filename=name, content_type=XLSX)
