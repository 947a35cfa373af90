"""What a new time zone or week start does to the weeks that are stored, and to former guests."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from spoofleague.db.bulk import update_many
from spoofleague.leagues.calendar import DAY, WEEK, Calendar
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_changed
from standings.models import Decision, Week
from standings.rules.weeks import overlap, week_moved_to


@dataclass(frozen=True)
class Landing:
    """The old weeks that land on one new week: nearly always one."""

    weeks: list[Week]
    rule: str  # of the one with the largest overlap
    standing: Week  # the one whose named or copied king stands: the latest
    copied_id: int | None  # who may lie under a naming or a verdict, and hold the week when it goes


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
    standing = ([week for week in weeks if week.king_is_chosen] or weeks)[-1]
    copied = next((week.copied_id for week in [standing, *weeks[::-1]] if week.copied_id), None)
    return Landing(weeks, decided[0].rule if decided else "", standing, copied)


def recut_player(player: Player, old: Calendar, new: Calendar) -> Player:
    """As they would be. A former guest's first week as a regular moves as its king would."""
    if player.regular_since is None or old == new:
        return player
    first = week_moved_to(old, old.week_of(player.regular_since), new, timezone.now())
    moved = copy(player)
    moved.regular_since = min(max(player.regular_since, first), first + WEEK - DAY)
    return moved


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
    if former_guests := league.players.filter(regular_since__isnull=False):
        moved = [recut_player(player, old, league.calendar) for player in former_guests]
        Player.objects.bulk_update(moved, ["regular_since"])
        roster_changed(league)


def _join(landing: Landing) -> None:
    """Make one row of several. It starts from the king with whom their joint history ends."""
    kept = landing.standing
    history = Decision.objects.filter(week__in=landing.weeks)
    kept.king_id = history.order_by("pk").values_list("king", flat=True).last()
    kept.copied_id = landing.copied_id
    kept.save(update_fields=["king", "copied"])
    history.update(week=kept)
    for week in landing.weeks:
        if week != kept:
            week.delete()
