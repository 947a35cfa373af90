"""What the book would come to after a large change. It is worked out with no lock and no write.

A preview shows a forecast, and a recount makes one come true.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from games.book.queries import live_games, revised_results
from games.book.results import Result
from games.models import Game
from spoofleague.leagues.calendar import Calendar
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import Roster, roster_of
from standings.crowns.calendar_changes import landings, recut_player
from standings.rules.king import Verdict
from standings.rules.weeks import verdicts_of


@dataclass(frozen=True)
class Forecast:
    generation: int  # of the league's tallies, when it was made
    calendar: Calendar
    games: QuerySet[Game]  # those that would count
    revisions: dict[int, int]  # as they were read, by id
    results: dict[int, Result]  # as they would be, in order of id
    verdicts: dict[date, Verdict]
    kings: dict[date, int]
    guests: dict[int, date | None] = field(default_factory=dict)  # see `guests_past_and_present`
    tab_starts_on: date | None = None


def guests_past_and_present(players: Iterable[Player]) -> dict[int, date | None]:
    """For each, the day on which they became a regular, if they have."""
    return {p.pk: p.regular_since for p in players if p.guest or p.regular_since}


def forecast(
    league: League,
    *,
    calendar: Calendar | None = None,
    rule: str | None = None,
    games: QuerySet[Game] | None = None,
    merging: tuple[int, int] | None = None,
    changed: Player | None = None,
) -> Forecast:
    """With this calendar and rule, with these games counting, and with one player made another.

    `changed` is a player as they would be: a guest, or a regular.
    """
    calendar, new_rule = calendar or league.calendar, rule or league.crown_rule
    games = live_games(league) if games is None else games

    revisions, results = {}, {}
    for pk, revision, result in sorted(revised_results(games)):
        revisions[pk] = revision
        is_merged = merging and merging[0] in result.players
        results[pk] = result.merged(*merging) if merging and is_merged else result

    running = calendar.week_at(timezone.now())
    landed = landings(league.weeks.all(), league.calendar, calendar)
    kept_rules = {start: week.rule for start, week in landed.items() if start < running}
    players = [
        changed if player == changed else recut_player(player, league.calendar, calendar)
        for player in roster_of(league).players
        if not merging or player.pk != merging[0]
    ]
    verdicts = verdicts_of(
        results.values(),
        calendar,
        lambda week: kept_rules.get(week) or new_rule,
        Roster(players).guests_in,
    )

    def still_chosen(player: int | None) -> int | None:
        """A named or copied king follows a merge, and is withdrawn if they become a guest."""
        player = player and roster_of(league).current_id(player)
        player = merging[1] if merging and player == merging[0] else player
        return None if changed and changed.guest and player == changed.pk else player

    kings = {start: verdict.king for start, verdict in verdicts.items()}
    for start, landing in landed.items():
        named, copied = still_chosen(landing.standing.named_id), still_chosen(landing.copied_id)
        if king := named or kings.get(start) or copied:
            kings[start] = king
    kings = {start: king for start, king in kings.items() if start < running}
    guests = guests_past_and_present(players)
    return Forecast(
        league.tally_generation,
        calendar,
        games,
        revisions,
        results,
        verdicts,
        kings,
        guests,
        league.tab_starts_on,
    )
