"""How safe a league is: the site's last backup, and an owner's own last copy."""

import os
from contextlib import suppress

from django.db import OperationalError, connection
from django.utils import timezone

from spoofleague.db.snapshots import snapshot_paused
from spoofleague.leagues.locks import writing
from spoofleague.leagues.models import Member


def site_makes_backups() -> bool:
    return connection.vendor == "sqlite" and "SPOOFLEAGUE_DEMO" not in os.environ


def note_copy(owner: Member) -> None:
    """Call it once the file is made. A full disk does not stop it: that is when a copy matters."""
    with snapshot_paused(), suppress(OperationalError), writing(owner.league):
        Member.objects.filter(pk=owner.pk).update(copied_at=timezone.now())
