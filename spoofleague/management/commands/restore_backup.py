import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from spoofleague.db import backup_ledger, backups, damage
from spoofleague.serving.restore import NotRestored, Restored, restore


class Command(BaseCommand):
    help = "Put a backup in the database's place, and keep the one that it replaces."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a backup's path, or its name in the backup folder")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "This site keeps its data in PostgreSQL, and `restore_backup` restores only "
                "SQLite. Stop the site, and run this against an empty database: "
                'pg_restore --no-owner --dbname="$DATABASE_URL" spoofleague.dump'
            )
        backup = _find(file)
        try:
            restored = restore(backup)
        except NotRestored as reason:
            raise CommandError(f"{reason} Nothing was changed.") from reason
        self.stdout.write("\n".join(_report(backup, restored)))


def _find(file: str) -> Path:
    given = Path(os.path.expanduser(file))
    for place in (Path(), backups.folder(), backup_ledger.own_folder()):
        if os.path.isfile(place / given):
            return (place / given).resolve()
    if os.path.isdir(given):
        raise CommandError(f"{given} is a folder. Name one of the .sqlite3 files in it.")
    raise CommandError(f"There is no file {given}. The backup folder is {backups.folder()}")


def _report(backup: Path, restored: Restored) -> list[str]:
    lines = [f"Restored {backup} to {backups.database_file()}"]
    if restored.has_key:
        lines.append("Its secret key was restored with it.")
    else:
        lines.append(
            "That backup holds no secret key, so the data folder's stays. If it is a new one, put "
            "the old secret_key file back, or each member must turn notices on again."
        )
    if restored.replaced:
        lines.append(
            f"The database that it replaced is in {restored.replaced.parent}. "
            "Delete that folder when you no longer need it."
        )
    if restored.needs_upgrade:
        lines.append("It is from an earlier release, and `serve` will upgrade it.")
    return [*lines, f"Start the site again. {damage.Damage.afterwards}"]
