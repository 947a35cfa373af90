"""Writing notices down, in the transaction of what they tell."""

from datetime import date

from django.db.models import QuerySet

from spoofleague.announcements.models import Notice, Subscription
from spoofleague.announcements.push.services import subscriptions_of
from spoofleague.leagues.models import League


def queue_king(league: League, week: date, player_id: int, coronation: bool) -> None:
    """Tell everybody, in place of any unsent news of a king. The league must be locked."""
    if subscriptions := list(subscriptions_of(league).only("pk", "league")):
        kind = Notice.Type.CORONATION if coronation else Notice.Type.NEW_KING
        _unsent(league).filter(type__in=[Notice.Type.CORONATION, Notice.Type.NEW_KING]).delete()
        _queue(subscriptions, kind, week, player_id)


def queue_heir(league: League, week: date, player_id: int, but: int | None) -> None:
    """Tell the members who are this player, `but` for one. The league must be locked."""
    theirs = subscriptions_of(league).filter(key__member__player=player_id)
    _queue(list(theirs.exclude(key__member=but)), Notice.Type.HEIR, week, player_id)


def queue_honour(league: League, kind: str, championship_id: int, player_id: int) -> None:
    """Tell everybody of a champion or a wooden spoon. The league must be locked."""
    _unsent(league).filter(type=kind, championship=championship_id).delete()
    _queue(list(subscriptions_of(league)), kind, league.running_week, player_id, championship_id)


def withdraw_heir(league: League) -> None:
    _unsent(league).filter(type=Notice.Type.HEIR).delete()


def _unsent(league: League) -> QuerySet[Notice]:
    return Notice.objects.filter(subscription__league=league)


def _queue(
    subscriptions: list[Subscription],
    kind: str,
    week: date,
    player_id: int,
    championship_id: int | None = None,
) -> None:
    news = {"type": kind, "week": week, "player": player_id, "championship": championship_id}
    Notice.objects.bulk_create(Notice(subscription=each, **news) for each in subscriptions)
