import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from spoofleague.db import backup_file, backup_folder, backups, damage


class Command(BaseCommand):
    help = "Copy the SQLite database to one file, and check it. The site may be in use."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            help="a new file, or a folder to put one in (default: the backup folder)",
        )

    def handle(self, *args: Any, target: str | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "This site keeps its data in PostgreSQL, and `backup` copies only SQLite. "
                'Run: pg_dump --format=custom --file=spoofleague.dump "$DATABASE_URL"'
            )
        if not backup_file.size_of(backups.database_file()):
            damage.refuse_if_backups_remain()
            raise CommandError(
                f"There is no database at {backups.database_file()}. "
                "Is SPOOFLEAGUE_DATA_DIR the folder that `serve` uses?"
            )
        path = Path(target).expanduser() if target else backups.folder()
        if not target or target.endswith("/") or os.path.isdir(path):
            path /= f"manual-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"
        if os.path.exists(path):
            raise CommandError(f"{path} already exists. Give the name of a new file.")
        try:
            backups.make_manual(path)
        except backups.DatabaseDamaged as error:
            raise CommandError(f"No backup was made. {damage.record().for_operator()}") from error
        except backups.BackupFailed as error:
            raise CommandError(error) from error
        self.stdout.write(str(path))
        if not target and (note := backup_folder.note()) and note.folder != str(backups.folder()):
            self.stderr.write(
                f"Earlier backups went to {note.folder}. "
                "To put one there, set SPOOFLEAGUE_BACKUP_DIR as `serve` has it."
            )
