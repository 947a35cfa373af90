"""A SQLite database that is damaged or gone, and what to tell people about it.

What is known lies in a file beside the database. Every process sees it, it needs no query, and it
leaves with the database when that is moved aside.
"""

import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection

from spoofleague.db import backups


@dataclass(frozen=True)
class Damage:
    """Its words name files only from the data folder down, since strangers may read them."""

    backup: str  # the newest good one, if there is any
    is_gone: bool = False
    afterwards = (
        "Whatever was done after that backup must be done again: games, and also removing a "
        "member, revoking a token, forgetting or deleting. Then delete any replaced.* folder."
    )

    @property
    def problem(self) -> str:
        if self.is_gone:
            return "The database is missing or empty, but backups of it remain."
        return "The database is damaged."

    @property
    def advice(self) -> str:
        if not self.backup:
            return (
                "There is no good backup in backups/. If there is one elsewhere, "
                "stop the site, and run this in its data folder with that file as BACKUP:"
            )
        return (
            f"The newest good backup is {self.backup}. "
            "To restore it, stop the site and run this in its data folder:"
        )

    @property
    def command(self) -> str:
        file = backups.database_file()
        name = shlex.quote(file.name)
        source = shlex.quote(f"backups/{self.backup}") if self.backup else "BACKUP"
        copy = f"cp -p {source} {name}"
        if not any(path.name.startswith(file.name) for path in file.parent.iterdir()):
            return copy
        return f'mv {name}* "$(mktemp -d replaced.XXXX)" && {copy}'

    def __str__(self) -> str:
        return f"{self.problem} {self.advice} {self.command}"

    def for_operator(self) -> str:
        lines = [f"{self.problem} {self.advice}", f"  {self.command}", self.afterwards]
        if self.is_gone:
            aside = 'mv backups "$(mktemp -d replaced.XXXX)"'
            lines += ["To start afresh instead, put the backups aside:", f"  {aside}"]
        return "\n".join([*lines, f"The data folder is {settings.DATA_DIR}"])


class Unusable(CommandError, OperationalError):
    """A command prints it with no traceback, and a request is answered with 503."""

    def __init__(self, damage: Damage) -> None:
        super().__init__(damage.for_operator())
        self.damage = damage


def known() -> Damage | None:
    if connection.vendor != "sqlite":
        return None
    try:
        return Damage(_marker().read_text())
    except OSError:
        return None


def record() -> Damage:
    """The database has been found damaged. This reads backups until it finds a good one."""
    damage = Damage(backups.newest_good())
    with suppress(OSError):  # on a full disk, whoever meets the damage is still told
        backups.write_whole(_marker(), damage.backup)
    return damage


def check() -> Damage | None:
    """Read the whole database, and record or forget its damage."""
    if not backups.is_sound(backups.database_file()):
        return record()
    _marker().unlink(missing_ok=True)
    return None


def refuse_if_backups_remain() -> None:
    """For a database that is missing or empty. A new site's backups would push the old ones out."""
    if backups.newest_first():
        raise Unusable(Damage(backups.newest_good(), is_gone=True))


def _marker() -> Path:
    return Path(f"{backups.database_file()}-damaged")
