from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.http import Http404

from spoofleague.leagues.commands import league_called
from spoofleague.leagues.models import League
from spoofleague.web.refusals import Conflict
from standings.crowns.queries import crowned_weeks
from standings.crowns.services import catch_up_with_clock
from standings.tallies.recounts import rebuild_standings


class Command(BaseCommand):
    help = "Work out every table and crown afresh, from the games, the settings and named kings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG", help="every league, if left out")

    def handle(self, *args: Any, slugs: list[str], **options: Any) -> None:
        for league in [league_called(slug) for slug in slugs] or League.objects.order_by("pk"):
            try:
                catch_up_with_clock(league)
                rebuild_standings(league)
            except Http404:
                continue  # it has just been deleted
            except Conflict as conflict:
                raise CommandError(f"{league.slug}: {conflict}") from None
            self.stdout.write(f"{league.slug}: {crowned_weeks(league).count()} crowned weeks")
