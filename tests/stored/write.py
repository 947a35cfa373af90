"""`python -m tests.stored.write` stores this release's database and export, once.

They go in a folder named for the version, and every later release must keep opening them. It also
renews interface.json.
"""

import gzip
import os
import sys
import tomllib
from pathlib import Path

import django

from tests.stored import interface

HERE = Path(__file__).parent
TOKEN, DEVICE = "spoof_made-up-token", "made-up-device"


def contents():
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from spoofleague.leagues import keys
    from standings.exports.archive.writer import export_league
    from tests.stored.league import full_league

    call_command("migrate", verbosity=0)
    crew = full_league()
    crew.owner.keys.create(kind="token", digest=keys.digest_of(TOKEN), name="stored")
    crew.member.keys.create(kind="device", digest=keys.digest_of(DEVICE))
    keys.make_recovery_code(crew.owner)
    dump = "\n".join(connection.connection.iterdump())
    return {
        "export.json": b"".join(export_league(crew.owner)),
        "database.sql.gz": gzip.compress(dump.encode(), mtime=0),
    }


def main():
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]
    folder = HERE / project["version"]
    if folder.exists():
        sys.exit(f"{folder} exists, and what a release stored is never written again.")
    files = contents()
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
        print(folder / name)
    (HERE / "interface.json").write_text(interface.as_json())


if __name__ == "__main__":
    main()
