"""What a new time zone or week start does to the weeks that are stored."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from spoofleague.bulk import update_many
from spoofleague.leagues.calendar import DAY, Calendar
from spoofleague.leagues.models import League
from standings.models import Decision, Week
from standings.rules.weeks import overlap, week_moved_to


@dataclass(frozen=True)
class Landing:
    """The old weeks that land on one new week: nearly always one."""

    weeks: list[Week]
    rule: str  # of the one with the largest overlap
    standing: Week  # the one whose named or copied king stands: the latest


def landings(weeks: Iterable[Week], old: Calendar, new: Calendar) -> dict[date, Landing]:
    now, landed = timezone.now(), defaultdict(list)
    for week in weeks:
        start = week.start if old == new else week_moved_to(old, week.start, new, now)
        landed[start].append(week)
    return {start: _landing(start, weeks, old, new) for start, weeks in landed.items()}


def _landing(start: date, weeks: list[Week], old: Calendar, new: Calendar) -> Landing:
    weeks.sort(key=lambda week: week.start)
    decided = [week for week in weeks if week.rule]
    if len(decided) > 1:
        decided.sort(key=lambda week: -overlap(old, week.start, new, start))
    chosen = [week for week in weeks if week.king_is_chosen]
    copied = [week for week in weeks if week.copied_id]  # for whom games may yet make way
    return Landing(weeks, decided[0].rule if decided else "", (chosen or copied or weeks)[-1])


def move_weeks(league: League, old: Calendar) -> None:
    """Each week takes its kept rule, its chosen king and its history to its new start."""
    moves = []
    for start, landing in landings(league.weeks.all(), old, league.calendar).items():
        if len(landing.weeks) > 1:
            _join(landing)
        moves.append({"id": landing.standing.pk, "start": start, "rule": landing.rule})
    # A week may move to where another still is, so they all step aside first.
    aside = ({"id": move["id"], "start": date.min + n * DAY} for n, move in enumerate(moves))
    update_many(Week, ["start"], aside)
    update_many(Week, ["start", "rule"], moves)
    league.weeks.filter(start__gte=league.running_week).update(king=None, verdict=None)


def _join(landing: Landing) -> None:
    """Make one row of several. It starts from the king with whom their joint history ends."""
    kept = landing.standing
    history = Decision.objects.filter(week__in=landing.weeks)
    kept.king_id = history.order_by("pk").values_list("king", flat=True).last()
    kept.save(update_fields=["king"])
    history.update(week=kept)
    for week in landing.weeks:
        if week != kept:
            week.delete()
