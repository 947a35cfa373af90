from typing import Any

from django.core.management import BaseCommand, CommandParser

from spoofleague.leagues.commandline import league_called
from spoofleague.leagues.models import League
from standings.crowns.deciding import rebuild_standings
from standings.queries import crowned_weeks


class Command(BaseCommand):
    help = "Work out every table and crown afresh, from the games, the settings and named kings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG", help="every league, if left out")

    def handle(self, *args: Any, slugs: list[str], **options: Any) -> None:
        for league in [league_called(slug) for slug in slugs] or League.objects.order_by("pk"):
            rebuild_standings(league)
            self.stdout.write(f"{league.slug}: {crowned_weeks(league).count()} crowned weeks")
