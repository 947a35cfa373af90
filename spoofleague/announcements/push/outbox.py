"""Writing notices down, in the transaction of what they tell. The league must be locked."""

from datetime import date
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from spoofleague.announcements.models import Notice, Subscription
from spoofleague.leagues.models import League


def subscriptions_of(league: League) -> QuerySet[Subscription]:
    """A sign-in that has lapsed keeps its row, in case the clock is wrong, but hears nothing."""
    return league.subscriptions.exclude(key__expires_at__lte=timezone.now())


def queue_king(league: League, week: date, player_id: int, coronation: bool) -> None:
    """Tell everybody, in place of any unsent news of a king."""
    if subscriptions := subscriptions_of(league):
        kind = Notice.Type.CORONATION if coronation else Notice.Type.NEW_KING
        _unsent(league).filter(type__in=[Notice.Type.CORONATION, Notice.Type.NEW_KING]).delete()
        _queue(subscriptions, type=kind, week=week, player=player_id)


def queue_heir(league: League, week: date, player_id: int | None, but: int | None) -> None:
    """Tell the members who are this player, `but` for one, in place of any unsent warning."""
    _unsent(league).filter(type=Notice.Type.HEIR).delete()
    if player_id:
        theirs = subscriptions_of(league).filter(key__member__player=player_id)
        _queue(theirs.exclude(key__member=but), type=Notice.Type.HEIR, week=week, player=player_id)


def queue_honour(league: League, kind: str, championship_id: int, player_id: int) -> None:
    """Tell everybody of a champion or a wooden spoon."""
    honour = {"type": kind, "championship": championship_id}
    _unsent(league).filter(**honour).delete()
    _queue(subscriptions_of(league), week=league.running_week, player=player_id, **honour)


def queue_sign_in_request(league: League, player_id: int) -> None:
    """Tell the members who are this player, and the owners, that a phone asks to be them."""
    news = {"type": Notice.Type.SIGN_IN, "player": player_id}
    _unsent(league).filter(**news).delete()
    may_answer = Q(key__member__player=player_id) | Q(key__member__is_owner=True)
    _queue(subscriptions_of(league).filter(may_answer), week=league.running_week, **news)


def _unsent(league: League) -> QuerySet[Notice]:
    return Notice.objects.filter(subscription__league=league)


def _queue(subscriptions: QuerySet[Subscription], **news: Any) -> None:
    Notice.objects.bulk_create(Notice(subscription=each, **news) for each in subscriptions)
