import os
import sqlite3
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base
from django.db.utils import DatabaseErrorWrapper

from spoofleague.db import backup_file, damage, disk, in_use
from spoofleague.db.sqlite import wal


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _ErrorWrapper(self)

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        """Every process and command comes through here, so none can start an empty site."""
        file = self._file = Path(self.settings_dict["NAME"]).resolve()
        in_use.share(file)
        if not backup_file.size_of(file):  # SQLite would create it, and delete any log it has left
            damage.refuse_if_backups_remain()
            with suppress(OSError):  # SQLite explains any failure
                os.close(os.open(file, os.O_CREAT | os.O_EXCL, 0o600))
        # A new log and its index take the database's mode.
        disk.make_private(file, Path(f"{file}-wal"), Path(f"{file}-shm"))
        connection = super().get_new_connection(conn_params)
        try:
            connection.executescript(wal.PRAGMAS)
            if not backup_file.has_tables(connection):
                damage.refuse_if_backups_remain()
        except BaseException:
            connection.close()
            raise
        return connection

    def commit(self) -> None:
        super().commit()
        if self.connection and backup_file.size_of(f"{self._file}-wal") > wal.LARGEST_LOG:
            with suppress(sqlite3.Error):  # the commit stands, and the next one tries again
                wal.checkpoint(self._file, self.connection)


class _ErrorWrapper(DatabaseErrorWrapper):
    """Whichever query meets damage, its error says what to do."""

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if error is None:
            return
        if backup_file.shows_damage(error):
            raise damage.Unusable(damage.known() or damage.record()) from error
        super().__exit__(kind, error, traceback)
