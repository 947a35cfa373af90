"""The one way into a write."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.http import Http404

from spoofleague.leagues.models import League


@contextmanager
def writing(league: League) -> Iterator[None]:
    """Open a transaction, lock the league, raise its version and bring `league` up to date."""
    before = dict(vars(league))
    try:
        with transaction.atomic():
            _lock(league)
            yield
    except BaseException:
        vars(league).update(before)
        raise


def _lock(league: League) -> None:
    # A random step, so that a version that was rolled back is not met again in a cache.
    step, row = random.randint(1, 2**24), League.objects.filter(pk=league.pk)
    # Every write raises the version. If that still stands, so does the rest of what was read.
    if row.filter(version=league.version).update(version=league.version + step):
        league.version += step
    elif row.update(version=F("version") + step):
        league.refresh_from_db()
    else:
        raise Http404("This league has been deleted.")
