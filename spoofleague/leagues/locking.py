"""The one way into a write."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404

from spoofleague import rows
from spoofleague.leagues.models import League

LOCK = f"""
    UPDATE leagues_league SET version = version + %s WHERE id = %s
    RETURNING {rows.columns(League)}
"""


@contextmanager
def writing(league: League) -> Iterator[None]:
    """Open a transaction, lock the league, raise its version and bring `league` up to date."""
    before = dict(vars(league))
    try:
        with transaction.atomic():
            # A random step, so that a version that was rolled back is not met again in a cache.
            locked = rows.select(LOCK, [random.randint(1, 2**24), league.pk])
            if not locked:
                raise Http404("This league has been deleted.")
            vars(league).update(vars(rows.reader(League)(locked[0])))
            yield
    except BaseException:
        vars(league).update(before)
        raise
