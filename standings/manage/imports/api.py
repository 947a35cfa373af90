from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from games.imports.models import ImportBatch, finished_imports
from games.imports.readers.results import TooLarge, Unreadable, check_size, is_question
from spoofleague.api.base import PAGE_SIZE, LeagueRoute, parse, present
from spoofleague.api.schema import CURSOR, list_of
from spoofleague.leagues.limits import IMPORTS, limited
from spoofleague.web.heavy import heavy_work
from spoofleague.web.paging import page_of
from spoofleague.web.refusals import refuse
from standings.manage.imports.services import import_games, undo_import

FORM_ALLOWANCE = 64 * 1024  # bytes of a request that are not its file


def _choice(choices: list[str], help_text: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(choices, required=False, allow_blank=True, help_text=help_text)


class NewImportSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="Delimited text, xlsx or BG Stats JSON; up to 20 MB.")
    dry_run = serializers.BooleanField(default=False, help_text="Report, and save nothing.")
    skip_bad_rows = serializers.BooleanField(default=False)
    date_order = _choice(["dmy", "mdy", "ymd"], "For dates that the file itself leaves in doubt.")
    year = serializers.IntegerField(
        required=False, allow_null=True, help_text="For dates with no year: that of the first row."
    )
    finishing_order = _choice(["loser_last", "loser_first"], "Which way round the names run.")
    joined_names = _choice(["bad", "several", "one"], "What A/B is, where one name belongs.")
    numbers = _choice(["places", "scores"], "What the number beside each player is.")
    numbered_names = _choice(["scores", "names"], "What the 10 in Ash (10) is part of.")
    sheet = serializers.CharField(required=False, trim_whitespace=False, allow_blank=True)
    board_game = serializers.CharField(required=False, allow_blank=True, help_text="Its id.")
    encoding = serializers.CharField(required=False, allow_blank=True)


class SkippedRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(help_text="Counted from 1, the header included.")
    reason = serializers.CharField()


class ImportReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(allow_null=True, help_text="Null if no game was saved.")
    imported = serializers.IntegerField()
    carried = serializers.IntegerField(help_text="Players whose totals a sheet of totals changed.")
    already_there = serializers.IntegerField(help_text="Games, or players with the same totals.")
    possible_duplicates = serializers.IntegerField(help_text="Games that it flags as such.")
    skipped = SkippedRowSerializer(many=True)
    new_players = serializers.ListField(child=serializers.CharField())
    notices = serializers.ListField(child=serializers.CharField())


class ImportSerializer(serializers.Serializer[ImportBatch]):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    imported = serializers.IntegerField()
    undone = serializers.BooleanField()
    file_name = serializers.CharField(help_text="Empty if it is not known.")


@limited(IMPORTS)
class Imports(LeagueRoute):
    serializer_class = ImportSerializer
    parser_classes = (MultiPartParser,)

    def admit(self, request: Request) -> None:
        super().admit(request)
        if (length := request.META.get("CONTENT_LENGTH", "")).isdecimal():
            check_size(int(length) - FORM_ALLOWANCE)

    def also_takes(self, name: str) -> bool:
        return self.request.method == "POST" and is_question(name)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, TooLarge):
            return Response({"detail": str(exc)}, status=413)
        if isinstance(exc, Unreadable):
            return super().handle_exception(refuse("file", str(exc)))
        return super().handle_exception(exc)

    @extend_schema(parameters=[CURSOR], responses=list_of(ImportSerializer))
    def get(self, request: Request) -> Response:
        """List the imports that added games, newest first."""
        cursor = request.query_params.get("cursor")
        page = page_of([finished_imports(self.league.pk)], "created_at", cursor, PAGE_SIZE)
        return self.paged(page)

    @extend_schema(request=NewImportSerializer, responses={200: ImportReportSerializer})
    def post(self, request: Request) -> Response:
        """Import games, or totals to carry over, from a file.

        Where the file can be read in two ways, the reply is 400 and each key names a field to
        send, with the values that it may take. Beyond those listed here, `column_N` says what a
        column holds, `mark:MARK` what a mark means, and `name:NAME` which player a name means.
        """
        answers = {name: str(value) for name, value in request.POST.items()}
        with heavy_work(self.league.pk):
            sent = parse(NewImportSerializer, request.data)
            plan, batch = import_games(
                self.league,
                sent["file"].read(),
                answers,
                sent["skip_bad_rows"],
                self.member,
                file_name=sent["file"].name,
                dry_run=self.dry_run,
            )
        report = {
            "id": batch and batch.pk,
            "imported": len(plan.games),
            "carried": len(plan.carried),
            "already_there": plan.already_there,
            "possible_duplicates": len(plan.pairs),
            "skipped": plan.reading.skipped,
            "new_players": plan.newcomers.values(),
            "notices": plan.reading.notices,
        }
        return Response(present(ImportReportSerializer, report))


class Undo(LeagueRoute):
    serializer_class = ImportSerializer

    @extend_schema(request=None)
    def post(self, request: Request, import_id: int) -> Response:
        """Undo an import. All its games leave the book, corrected ones too."""
        with heavy_work(self.league.pk):
            return self.reply(undo_import(self.league, import_id, self.member))
