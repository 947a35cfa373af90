"""Deciding weeks. The scheduler, a write, the first reader and a rebuild all come through here."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from functools import partial

from games.book.clock_shifts import undo_false_shifts
from games.models import Action, Game
from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.locks import writing
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import latest_losses
from standings.crowns.signals import king_changed
from standings.models import Decision, Week
from standings.rules.king import Verdict, choose_king
from standings.tallies.services import days_played, records_by_week

UNANNOUNCED = {Action.IMPORTED, Action.UNIMPORTED, Decision.REBUILT}

# Verdicts that were worked out before the lock was taken. None marks one that no longer holds.
_Verdicts = Mapping[date, Verdict | None]


def settle_weeks(
    league: League,
    starts: Collection[date],
    cause: str,
    by: Member | None = None,
    game: Game | None = None,
    verdicts: _Verdicts | None = None,
) -> None:
    """Decide those of these weeks that are over. Idempotent. Call it inside `writing`."""
    starts = {start for start in starts if start < league.running_week}
    if not starts:
        return
    known = league.weeks.filter(start__range=(min(starts), max(starts)))
    if len(starts) <= 2:  # a correction's two weeks may be years apart
        known = known.filter(start__in=starts)
    weeks = {start: Week(league=league, start=start) for start in starts}
    weeks |= {week.start: week for week in known}
    rules = {start: weeks[start].rule or league.crown_rule for start in starts}
    verdicts, roster = _judge(league, rules, verdicts or {}), roster_of(league)

    changed, decisions = [], []
    for start in sorted(starts):
        week, verdict = weeks[start], verdicts[start]
        if week.pk is None and verdict is None:
            continue
        before = week.ruling()
        if verdict:
            week.rule = rules[start]
        week.verdict = verdict.to_json() if verdict else None
        king = week.named_id or (verdict.king if verdict else week.copied_id)
        week.king_id = king and roster.current_id(king)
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


def _judge(league: League, rules: Mapping[date, str], ready: _Verdicts) -> _Verdicts:
    """A verdict on each of these weeks by its rule: the one that is ready, or from the tallies."""
    verdicts: dict[date, Verdict | None] = {
        start: verdict
        for start, verdict in ready.items()
        if verdict and verdict.rule == rules.get(start)
    }
    for start, records in records_by_week(league, rules.keys() - verdicts.keys()).items():
        guests = roster_of(league).guests_in(start)
        regulars = [record for record in records if record.player not in guests]
        verdicts[start] = choose_king(regulars, rules[start], partial(latest_losses, league, start))
    return verdicts


def enthrone(league: League, cause: str) -> None:
    """Put the crown on the holder of the latest crowned week, and say so if that is news."""
    reign = league.weeks.filter(king__isnull=False).order_by("-start").first()
    previous = league.king_id and roster_of(league).current_id(league.king_id)
    league.king_id = reign.king_id if reign else None
    league.save(update_fields=["king"])
    coronation = cause == Decision.CORONATION
    if reign and cause not in UNANNOUNCED and (coronation or reign.king_id != previous):
        king_changed.send(Week, league=league, week=reign, coronation=coronation)


def catch_up_with_clock(league: League) -> None:
    if league.clock_went_back:
        undo_false_shifts(league)
    if league.out_of_step:
        crown_due_weeks(league)


def crown_due_weeks(league: League) -> None:
    """Settle every week that has ended since the last one settled, however many there are."""
    with writing(league):
        if not league.out_of_step:
            return  # somebody else got here first
        first = league.running_week
        league.turn_to_this_week()
        league.save(update_fields=["running_week", "next_coronation"])
        # A week that has been running is decided by the present rule, even if it once kept another.
        league.weeks.filter(start=first).update(rule="")
        if league.running_week < first:
            _take_back_early_crowns(league)
        ended = [first + n * WEEK for n in range((league.running_week - first) // WEEK)]
        settle_weeks(league, ended, Decision.CORONATION)


def _take_back_early_crowns(league: League) -> None:
    """A clock that ran ahead has been put right, so these weeks have not ended after all."""
    early = league.weeks.filter(start__gte=league.running_week, king__isnull=False)
    Decision.objects.bulk_create(Decision(week=week, cause=Decision.CLOCK) for week in early)
    # Their rules stay, in case it is this clock that is wrong.
    early.update(king=None, verdict=None)
    enthrone(league, Decision.CLOCK)


def settle_days(
    league: League, days: Iterable[date], cause: str, by: Member | None, game: Game | None = None
) -> None:
    if league.out_of_step:
        crown_due_weeks(league)
    settle_weeks(league, {league.calendar.week_of(day) for day in days}, cause, by, game)


def settle_every_week(
    league: League, cause: str, by: Member | None, verdicts: _Verdicts | None = None
) -> None:
    """Decide every crown again. Call it inside `writing`. `verdicts` has each week with a king."""
    if league.out_of_step:
        crown_due_weeks(league)
    if verdicts is None:
        verdicts = dict.fromkeys(map(league.calendar.week_of, days_played(league)))
    known = league.weeks.values_list("start", flat=True)
    settle_weeks(league, {*verdicts, *known}, cause, by, verdicts=verdicts)
    enthrone(league, cause)
