"""Noticing that somebody has become the heir. The scheduler does it, so no request pays for it."""

from django.db.models import Exists, F, OuterRef

from games.book.queries import revised_results
from games.models import Action, Activity
from spoofleague.announcements.models import Subscription, Watch
from spoofleague.announcements.push.outbox import queue_heir
from spoofleague.db.snapshots import snapshot
from spoofleague.leagues.locks import locked
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import Throne, games_around, throne_of
from standings.rules.weeks import verdicts_of

_MOST_TRACED = 50  # entries of the activity log
_CAN_MOVE_THE_HEIR = {
    *(Action.LOGGED, Action.CORRECTED, Action.VOIDED, Action.RESTORED),
    *(Action.IMPORTED, Action.UNIMPORTED, Action.MERGED, Action.GUEST),
    *(Action.SETTINGS, Action.RECUT, Action.NAMED, Action.WITHDREW),
}


def leagues_to_look_at() -> list[int]:
    """Those with a subscription that have changed since the last look."""
    changed = Watch.objects.exclude(version=F("league__version"))
    heard = changed.filter(Exists(Subscription.objects.filter(league=OuterRef("league"))))
    return list(heard.values_list("league", flat=True))


def start_watching(league: League) -> None:
    """Call it before a subscription is added, so that who is next already is no news to it."""
    Watch.objects.get_or_create(league=league)
    look_at_heir(league.pk)


def look_at_heir(league_id: int) -> None:
    """Queue a notice if the heir is not who it was at the last look."""
    with snapshot():
        seen = Watch.objects.select_related("league").filter(league=league_id).first()
        if seen is None or seen.league.overdue:  # its coronation will change it again
            return
        league, week = seen.league, seen.league.running_week
        throne = throne_of(league)
        heir = throne.heir.player.pk if throne.heir else None
        was = seen.heir and roster_of(league).current_id(seen.heir)
        moved = (week, heir) != (seen.week, was)
        entries = league.activity.only("league", "action", "by", "game").order_by("-at", "-pk")
        since = [entry for entry in entries[:_MOST_TRACED] if entry.pk > seen.activity]
        doer = _who_did_it(league, throne, heir, since) if heir and moved else None
    latest = max((entry.pk for entry in since), default=seen.activity)
    with locked(league):
        # Of two processes that saw the same change, this finds a row for only one.
        unchanged = Watch.objects.filter(pk=seen.pk, version=seen.version)
        is_first = unchanged.update(version=league.version, week=week, heir=heir, activity=latest)
        if is_first and moved:
            queue_heir(league, week, heir, but=doer)


def _who_did_it(league: League, throne: Throne, heir: int, since: list[Activity]) -> int | None:
    """The member whose change made this player the heir. `since` has the newest change first.

    Logged games are taken back until the player is not the heir. Any other change is believed.
    """
    changes = [entry for entry in since if entry.action in _CAN_MOVE_THE_HEIR]
    if len({entry.by_id for entry in changes}) <= 1:
        return changes[0].by_id if changes else None
    week, calendar, rule = league.running_week, league.calendar, throne.table.rule
    results = {pk: result for pk, _, result in revised_results(games_around(league, week))}
    guests_in = roster_of(league).guests_in
    for change in changes:
        if change.action != Action.LOGGED:
            break
        results.pop(change.game_id or 0, None)
        verdict = verdicts_of(results.values(), calendar, lambda _: rule, guests_in).get(week)
        if not throne.heir_is_named and (verdict is None or verdict.king != heir):
            break
    return change.by_id
