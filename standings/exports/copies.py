"""When an owner last took their own copy."""

from contextlib import suppress

from django.db import OperationalError
from django.http import Http404
from django.utils import timezone

from spoofleague.db.snapshots import snapshot_paused
from spoofleague.leagues.locks import writing
from spoofleague.leagues.models import Member


def note_copy(owner: Member) -> None:
    """Call it once the file is made. A full disk or a deletion must not cost them that file."""
    with snapshot_paused(), suppress(OperationalError, Http404), writing(owner.league):
        Member.objects.filter(pk=owner.pk).update(copied_at=timezone.now())
