from typing import Any

from django.core.management import BaseCommand, CommandParser

from spoofleague.leagues.commands import league_called, owner_signin


class Command(BaseCommand):
    help = "Print a link that signs an owner in to a league."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        self.stdout.write(owner_signin(league_called(slug)))
