"""Work that was done all at once, and is now done in short steps or a page at a time."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Q

from games.models import Action, Activity, Game
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from standings.administration.previews import CrownMove, Outcome, Preview
from standings.crowns.deciding import settle_days
from standings.rules.counting import Change, Facet
from standings.rules.weeks import week_overlapping
from standings.tallies import apply_change, tallies_of


def _kings(league: League) -> dict[date, int]:
    return dict(league.weeks.filter(king__isnull=False).values_list("start", "king_id"))


def preview(league: League, change: Callable[[League], Outcome]) -> Preview[Outcome]:
    trial = League.objects.get(pk=league.pk)
    with writing(trial):
        roster, old_calendar, old_kings = roster_of(trial), trial.calendar, _kings(trial)
        outcome = change(trial)
        after = _kings(trial)
        transaction.set_rollback(True)
    before = {week_overlapping(old_calendar, w, trial.calendar)[0]: k for w, k in old_kings.items()}
    moves = [
        CrownMove(week, roster.get(before.get(week, 0)), roster.get(after.get(week, 0)))
        for week in sorted(before.keys() | after.keys(), reverse=True)
        if before.get(week) != after.get(week)
    ]
    return Preview(outcome, moves)


def fold(league: League, player: int, into: int) -> frozenset[date]:
    """Add a player's tallies to another's, and return the days on which they played.

    The two never met, so no game is in the tallies of both.
    """
    as_rival = Q(league=league, facet=Facet.RIVAL, key=player)
    theirs = tallies_of(league).filter(Q(player=player) | as_rival)
    deltas, forms = {}, {}
    for tally in theirs.filter(played__gt=0):
        is_own = tally.player_id == player
        moved = (tally.facet, tally.key, into) if is_own else (tally.facet, into, tally.player_id)
        deltas[moved] = [tally.played, tally.losses, tally.par, tally.balance]
        forms[moved] = tally.form or ""
    theirs.delete()
    days = frozenset(date.fromordinal(key) for facet, key, _ in deltas if facet == Facet.DAY)
    apply_change(league, Change(days, deltas, forms))
    return days


def follow_merge(league: League, player: int, into: int, by: Member | None, **_: Any) -> None:
    named = league.weeks.filter(named__isnull=False).values_list("start", flat=True)
    settle_days(league, {*fold(league, player, into), *named}, Action.MERGED, by)


def history_of(game: Game) -> list[Activity]:
    return list(game.history.select_related("by__player").order_by("-pk"))
