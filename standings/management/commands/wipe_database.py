from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from standings.manage.wipes import NotWiped, ask_for_wipe, wipe


class Command(BaseCommand):
    help = "Rebuild the SQLite file with nothing erased left in it. Games wait while it runs."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This is for SQLite. On PostgreSQL, run VACUUM FULL.")
        ask_for_wipe()
        try:
            wipe()
        except NotWiped as reason:
            raise CommandError(f"The database was not wiped: {reason}") from reason
        self.stdout.write("Nothing that was erased is left in the database file.")
