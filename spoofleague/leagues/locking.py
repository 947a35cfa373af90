"""The one way into a write."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.http import Http404

from spoofleague.leagues.models import League


@contextmanager
def writing(league: League, *, trust_version: bool = False) -> Iterator[None]:
    """Open a transaction, lock the league, raise its version and bring `league` up to date.

    With `trust_version`, a league whose version still stands is not read again.
    """
    before, row = dict(vars(league)), League.objects.filter(pk=league.pk)
    # A random step, so that a version that was rolled back is not met again in a cache.
    step = random.randint(1, 2**24)
    try:
        with transaction.atomic():
            raised = league.version + step
            if trust_version and row.filter(version=league.version).update(version=raised):
                league.version = raised
            elif row.update(version=F("version") + step):
                league.refresh_from_db()
            else:
                raise Http404("This league has been deleted.")
            yield
    except BaseException:
        vars(league).update(before)
        raise
