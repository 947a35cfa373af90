from typing import Any

from django.core.management.commands import migrate
from django.db import connection, connections, transaction


class Command(migrate.Command):
    """Django's own, in one transaction, so that a kill at any moment leaves the old database.

    Django commits a migration, and only then records it.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        database = options["database"]
        # SQLite's schema can change only with its checks off, and they can't be turned off later.
        with connections[database].constraint_checks_disabled(), transaction.atomic(database):
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()  # it alters no table that has a check pending
        super().migration_progress_callback(action, *args, **kwargs)
