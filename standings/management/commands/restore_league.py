from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.http import Http404

from spoofleague.leagues.commands import owner_signin
from spoofleague.serving.upgrade import bring_up_to_date
from standings.exports.archive.reader import BadArchive, open_archive
from standings.exports.archive.services import restore_league


class Command(BaseCommand):
    help = "Rebuild a league from its export.json, and print its owner's sign-in link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            archive = open_archive(Path(file).read_bytes())
            bring_up_to_date(self.stdout.write)
            self.stdout.write(f"Restoring {len(archive.games):,} games.")
            restored = restore_league(archive)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except BadArchive as error:
            raise CommandError(f"{error} Nothing was saved.") from error
        except Http404 as error:
            raise CommandError("Another restore of this league has taken over.") from error
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}. Nothing was saved.") from error
        league = restored.league
        if league.slug != archive.league.slug:
            self.stdout.write(
                f"{archive.league.slug} is already here, and is untouched. "
                f"The restored league is {league.slug}."
            )
        if restored.renumbered:
            self.stdout.write("The players' ids were taken, so they have new ones.")
        self.stdout.write(owner_signin(league))
        self.stdout.write("Then invite the others again, and add any webhooks and API tokens.")
