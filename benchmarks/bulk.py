"""The bulk update that is plain SQL, beside the ORM's fastest way to do the same.

python -m benchmarks.bulk    # on DATABASE_URL, which must be an empty database, if that is set
"""

import os
import tempfile
import time
from collections.abc import Callable

import django

from benchmarks.building import build

GAMES = 10_000
RESEATED = ("lineup", "decided", "out_order", "first_caller", "rounds", "revision")


def seconds_for(write: Callable[[], object]) -> float:
    """The best of three tries, each of which is rolled back."""
    from django.db import transaction

    times = []
    for _ in range(3):
        with transaction.atomic():
            started = time.perf_counter()
            write()
            times.append(time.perf_counter() - started)
            transaction.set_rollback(True)
    return min(times)


def compare() -> None:
    from games.models import Game
    from spoofleague.db.bulk import update_many
    from spoofleague.leagues.models import League

    league = League.objects.get(slug=build(GAMES)["slug"])
    stored = list(league.games.all())

    def update_by_orm() -> None:
        """An upsert, since `bulk_update` is five times slower again."""
        Game.objects.bulk_create(
            stored, 500, update_conflicts=True, unique_fields=["pk"], update_fields=RESEATED
        )

    sql = seconds_for(lambda: update_many(Game, RESEATED, map(vars, stored)))
    orm = seconds_for(update_by_orm)
    print(f"Updating {GAMES:,} games: SQL {sql:.2f} s, ORM {orm:.2f} s, {orm / sql:.1f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="spoofleague-bulk-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="spoofleague.settings", SPOOFLEAGUE_DATA_DIR=folder
        )
        django.setup()
        compare()
