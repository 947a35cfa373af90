from django.utils import timezone

from spoofleague.leagues.keys import LINK_LIFE
from standings.exports.models import Restore
from standings.manage.deletion import discard, hidden_leagues


def give_up(restore: Restore) -> None:
    """Forget a restore that has ended. The next chore removes any rows that it left."""
    hidden_leagues().filter(slug=restore.slug).update(deleted=True)
    restore.delete()


def clear_old_restores() -> None:
    """A killed restore's rows go at once, and the note of how one ended goes after half an hour.

    A league that its sender has not come back for keeps its note, which is their only way in.
    """
    for restore in Restore.objects.all():
        if not restore.has_ended:
            continue
        discard(hidden_leagues().filter(slug=restore.slug))
        is_old = (restore.claimed_at or restore.touched_at) < timezone.now() - LINK_LIFE
        if is_old and (restore.claimed_at or not restore.league):
            restore.delete()
