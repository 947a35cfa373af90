from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from spoofleague.leagues.commands import owner_signin
from spoofleague.leagues.services import create_league


class Command(BaseCommand):
    help = "Create a league, for a site where visitors may not, and print its owner's sign-in link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        try:
            owner = create_league(name)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        self.stdout.write(owner_signin(owner.league))
