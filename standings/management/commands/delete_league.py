import sys
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.http import Http404

from games.models import State
from spoofleague.leagues.commands import league_called
from spoofleague.leagues.models import League, Wipe
from spoofleague.serving.upgrade import require_up_to_date
from standings.manage.deletion import delete_league
from standings.management.commands.leagues import as_text


class Command(BaseCommand):
    help = "Delete a league and all its games, for good. It asks first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--yes", action="store_true", help="do not ask")

    def handle(self, *args: Any, slug: str, yes: bool, **options: Any) -> None:
        require_up_to_date()
        league = league_called(slug)
        name = as_text(league.name, self.stdout.encoding)
        if not yes:
            self._ask(league, name)
        try:
            delete_league(league, league.name)
        except (Http404, ValidationError):
            raise CommandError(f"Somebody has just renamed or deleted {slug}.") from None
        self.stdout.write(f"Deleted {slug}: {name}")
        if Wipe.objects.exists():
            self.stdout.write("The running site will wipe it from the database file.")
        if connection.vendor == "sqlite":
            self.stdout.write("Older backups hold it until they go.")

    def _ask(self, league: League, name: str) -> None:
        if not (sys.stdin and sys.stdin.isatty()):
            raise CommandError(
                "There is no terminal to ask in, so nothing was deleted. "
                "To delete the league without being asked, add --yes."
            )
        games = league.games.filter(state=State.LIVE).count()
        self.stdout.write(f"League: {name}\nGames: {games}")
        try:
            answer = input(f"To delete it for good, type its slug, {league.slug}: ")
        except (EOFError, KeyboardInterrupt):
            answer = ""
        if answer.strip() != league.slug:
            raise CommandError("Nothing was deleted.")
