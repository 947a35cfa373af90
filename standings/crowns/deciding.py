"""Deciding weeks. The scheduler, a write, the first reader and a rebuild all come through here."""

from collections.abc import Collection, Iterable
from datetime import date
from functools import partial
from typing import Any

from django.dispatch import receiver

from games.models import Action, Game
from games.queries import is_latest
from games.results import Edit
from games.signals import book_changed, players_merged
from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.signals import coronation_due
from standings import tallies
from standings.crowns.signals import king_changed
from standings.models import Decision, Week
from standings.queries import latest_losses
from standings.rules.king import choose_king

UNANNOUNCED = {Action.IMPORTED, Action.UNIMPORTED, Decision.REBUILT}


def settle_weeks(
    league: League,
    starts: Collection[date],
    cause: str,
    by: Member | None = None,
    game: Game | None = None,
) -> None:
    """Decide those of these weeks that are over. Idempotent. Call it inside `writing`."""
    starts = {start for start in starts if start < league.running_week}
    if not starts:
        return
    records, roster = tallies.records_by_week(league, starts), roster_of(league)
    known = league.weeks.filter(start__range=(min(starts), max(starts)))
    weeks = {
        week.start: week for week in (known if len(starts) > 2 else known.filter(start__in=starts))
    }
    changed, decisions = [], []
    for start in sorted(starts):
        if start not in weeks and not records[start]:
            continue
        week = weeks.get(start) or Week(league=league, start=start)
        before = week.ruling()
        week.rule = week.rule or league.crown_rule
        verdict = choose_king(records[start], week.rule, partial(latest_losses, league, start))
        week.verdict = verdict.to_json() if verdict else None
        earned = verdict.king if verdict else None
        week.king_id = roster.current_id(week.named_id) if week.named_id else earned
        if week.ruling() != before:
            changed.append(week)
        if week.king_id != before["king_id"] or cause in (Action.NAMED, Action.WITHDREW):
            decisions.append(Decision(week=week, cause=cause, by=by, game=game, **week.ruling()))
    Week.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["rule", "verdict", "king"],
    )
    Decision.objects.bulk_create(decisions)
    if decisions:
        enthrone(league, cause)


def enthrone(league: League, cause: str) -> None:
    """Put the crown on the holder of the latest crowned week, and say so if that is news."""
    reign = league.weeks.filter(king__isnull=False).order_by("-start").first()
    previous = league.king_id and roster_of(league).current_id(league.king_id)
    league.king_id = reign.king_id if reign else None
    league.save(update_fields=["king"])
    coronation = cause == Decision.CORONATION
    if reign and cause not in UNANNOUNCED and (coronation or reign.king_id != previous):
        king_changed.send(Week, league=league, week=reign, coronation=coronation)


@receiver(coronation_due)
def crown_due_weeks(league: League, **_: Any) -> None:
    """Settle every week that has ended since the last one settled, however many there are."""
    with writing(league):
        if not league.overdue:
            return  # somebody else got here first
        first = league.running_week
        league.turn_to_this_week()
        league.save(update_fields=["running_week", "next_coronation"])
        ended = [first + n * WEEK for n in range((league.running_week - first) // WEEK)]
        settle_weeks(league, ended, Decision.CORONATION)


@receiver(book_changed)
def _follow_edit(
    league: League, edit: Edit, cause: str, by: Member | None, game: Game | None, **_: Any
) -> None:
    change = tallies.counted(edit)
    appending = cause == Action.LOGGED and game is not None and is_latest(game)
    tallies.apply_change(league, change, appending)
    settle_days(league, change.days, cause, by, game)


@receiver(players_merged)
def follow_merge(league: League, player: int, into: int, by: Member | None, **_: Any) -> None:
    named = league.weeks.filter(named__isnull=False).values_list("start", flat=True)
    settle_days(league, {*tallies.fold(league, player, into), *named}, Action.MERGED, by)


def settle_days(
    league: League, days: Iterable[date], cause: str, by: Member | None, game: Game | None = None
) -> None:
    if league.overdue:
        crown_due_weeks(league)
    settle_weeks(league, {league.calendar.week_of(day) for day in days}, cause, by, game)


def settle_every_week(league: League, cause: str, by: Member | None) -> None:
    """Decide every crown again from the tallies as they stand. Call it inside `writing`."""
    known = league.weeks.values_list("start", flat=True)
    settle_days(league, {*tallies.days_played(league), *known}, cause, by)
    enthrone(league, cause)


def rebuild_standings(
    league: League, cause: str = Decision.REBUILT, by: Member | None = None
) -> None:
    """Work out every tally and crown afresh, from the games, the kept rules and named kings."""
    with writing(league):
        tallies.recount(league)
        settle_every_week(league, cause, by)
