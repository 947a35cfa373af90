"""Migrating at start-up: one server at a time, and with a way back."""

import fcntl
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from spoofleague.db import backups, damage, disk
from spoofleague.serving import restore

# Not the lock of release 1.0.0, which a pooler may still be holding.
ADVISORY_LOCK = int.from_bytes(b"migrate")


def bring_up_to_date(say: Callable[[str], object]) -> None:
    try:
        with _sqlite_lock() if connection.vendor == "sqlite" else _postgresql_lock():
            _migrate(say)
        disk.make_private(*backups.newest_first())
        if damage.known() and (found := damage.check()):
            say(found.for_operator())
    except damage.Unusable:
        raise
    except backups.DatabaseDamaged as error:
        advice = damage.record().for_operator()
        raise CommandError(f"The database was not upgraded. {advice}") from error
    except backups.BackupFailed as error:
        raise CommandError(f"{error} The database was not upgraded.") from error
    except (DatabaseError, OSError, sqlite3.Error) as error:
        name = connection.settings_dict["NAME"]
        why = "the disk is full." if disk.is_to_blame(error) else error
        raise CommandError(f"Cannot use the database {name}: {why}") from error
    finally:
        connection.close()


def require_up_to_date() -> None:
    """For a command that upgrades nothing itself."""
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        raise CommandError(
            "There is no site here. Set SPOOFLEAGUE_DATA_DIR or DATABASE_URL as for `serve`."
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is from an earlier release. `serve` upgrades it.")


def _migrate(say: Callable[[str], object]) -> None:
    executor = MigrationExecutor(connection)
    restore.discard_draft()  # no restore is under way, now that the database is open
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if not plan:
        return
    if executor.loader.applied_migrations:
        if connection.vendor == "sqlite":
            first_step, _ = plan[0]
            copy = backups.copy_before_upgrade(str(first_step))
            say(f"Saved a copy of the database as {copy}")
        say("Upgrading the database.")
    # `fake_initial`, for a first start of release 1.0.0 that was killed half way.
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True, fake_initial=True)


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    with backups.database_file().with_name("migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    """It ends with the transaction. A session's lock would stay behind in a pooler."""
    # First without the pool, which reports every failure to connect as a time-out.
    with connection.wrap_database_errors:
        psycopg.connect(**connection.get_connection_params()).close()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield
