"""`python -m benchmarks.drills.dying TEXT N` starts `serve`, and kills it during its upgrade.

The kill comes just before the Nth SQL statement that holds TEXT. If there is no such statement,
the upgrade is left uncommitted and the exit status is 0.
"""

import os
import signal
import sys
from itertools import count
from typing import Any

import django
from django.core.management import call_command
from django.db import connection
from django.db.models.signals import post_migrate


def _main(text: str, fatal: int) -> None:
    seen = count(1)

    def watch(execute: Any, sql: str, *rest: Any) -> Any:
        if text in sql and next(seen) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(sql, *rest)

    os.environ["DJANGO_SETTINGS_MODULE"] = "spoofleague.settings"
    django.setup()
    post_migrate.connect(lambda **_: os._exit(0), weak=False)
    with connection.execute_wrapper(watch):
        call_command("serve", port=0)


if __name__ == "__main__":
    _main(sys.argv[1], int(sys.argv[2]))
