"""Reading a review. Only rivals and stakes come from the games: no tally keeps them by date."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from itertools import chain

from django.db.models import Count, Q, QuerySet, TextField
from django.db.models.functions import Cast

from games.book.queries import live_games
from games.models import Game
from games.models import Kind as GameKind
from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import DAY, WEEK
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import crowned_weeks
from standings.records.hall import reigns_of
from standings.review import crown_feats, game_feats
from standings.review.cards import Card, Feat, Kind, cards_from
from standings.review.crown_feats import CrownedWeek
from standings.review.occasions import Occasion
from standings.rules.periods import Period
from standings.rules.ranking import Record
from standings.rules.tallies import Facet
from standings.tallies.services import records_by_week, records_for, tallies_of


@dataclass(frozen=True)
class PlayerReview:
    record: Record
    cards: list[Card]


@dataclass(frozen=True)
class Review:
    period: Period
    games: int = 0
    crowns: int = 0
    cards: list[Card] = field(default_factory=list)
    players: dict[int, PlayerReview] = field(default_factory=dict)  # in order of name

    def cards_of(self, player: int | None) -> list[Card]:
        """The league's, if no player is given."""
        if player is None:
            return self.cards
        return self.players[player].cards if player in self.players else []


def years_played(league: League) -> list[int]:
    """Newest first."""

    def read() -> list[int]:
        months = tallies_of(league).filter(facet=Facet.MONTH, played__gt=0)
        keys = months.values_list("key", flat=True).distinct()
        return sorted({date.fromordinal(key).year for key in keys}, reverse=True)

    return cached(league, "years_played", read)


def review_of(occasion: Occasion) -> Review:
    league, period = occasion.league, occasion.period
    # A visitor can ask for any year, so those without games must not fill the cache.
    if not any(occasion.start.year <= year <= occasion.end.year for year in years_played(league)):
        return Review(period)
    return cached(league, f"review {period}", lambda: _read(occasion))


def _read(occasion: Occasion) -> Review:
    league, first, last = occasion.league, occasion.start, occasion.end
    records = {record.player: record for record in records_for(league, occasion.period)}
    if not records:
        return Review(occasion.period)
    # A week counts where it ends, so a period has all its crowns as soon as it is over.
    week_starts = first - WEEK + DAY, last - WEEK + DAY
    weeks, games = _crowned_weeks(league, *week_starts), _games(league, first, last)
    tables = _tables(games)
    feats = [
        *crown_feats.crowns(weeks),
        *crown_feats.reigns(reigns_of(league), *week_starts),
        *chain.from_iterable(map(crown_feats.escapes, weeks)),
        *game_feats.nemeses(tables),
        *_errands(games),
        *_streaks(league, first, last),
    ]
    guests = roster_of(league).guests
    of_regulars = [f for f in feats if f.player not in guests and f.kind != Kind.SPARED]
    players = _players(league, records, feats)
    return Review(occasion.period, len(tables), len(weeks), cards_from(of_regulars), players)


def _players(
    league: League, records: dict[int, Record], feats: list[Feat]
) -> dict[int, PlayerReview]:
    """Whoever has a game or a feat. A king need not have played."""
    theirs = defaultdict(list)
    for feat in feats:
        theirs[feat.player].append(feat)
    names = roster_of(league).names
    return {
        pk: PlayerReview(records.get(pk) or Record(pk, 0, 0, Fraction(0)), cards_from(theirs[pk]))
        for pk in sorted({*records, *theirs}, key=lambda pk: (names[pk].casefold(), pk))
    }


def _crowned_weeks(league: League, first: date, last: date) -> list[CrownedWeek]:
    weeks = list(crowned_weeks(league).filter(start__range=(first, last)).order_by("start"))
    if not weeks:
        return []
    # With the uncrowned weeks between, they are one run and so one query.
    count = (weeks[-1].start - weeks[0].start) // WEEK + 1
    records = records_by_week(league, [weeks[0].start + n * WEEK for n in range(count)])
    roster, crowned = roster_of(league), []
    for week in weeks:
        guests = roster.guests_in(week.start)
        regulars = [record for record in records[week.start] if record.player not in guests]
        verdict = None if week.king_is_chosen else week.by_the_games
        crowned.append(CrownedWeek(week.start, week.king_id or 0, verdict, regulars))
    return crowned


def _games(league: League, first: date, last: date) -> QuerySet[Game]:
    """Only a game on or beside the first or last day needs its league day worked out."""
    calendar = league.calendar
    games = live_games(league)
    ends = (games.filter(played_at__range=calendar.around(day, day)) for day in (first, last))
    times = chain.from_iterable(end.values_list("pk", "played_at") for end in ends)
    outside = [pk for pk, at in times if not first <= calendar.day_of(at) <= last]
    return games.filter(played_at__range=calendar.around(first, last)).exclude(pk__in=outside)


def _tables(games: QuerySet[Game]) -> list[game_feats.Table]:
    """Parsing the lineups one by one would take a third of a review's time."""
    rows = list(games.values_list(Cast("lineup", TextField()), "decided", "kind"))
    lineups, prize = json.loads(f"[{','.join(row[0] for row in rows)}]"), GameKind.PRIZE.value
    return [(lineup, row[1], row[2] == prize) for lineup, row in zip(lineups, rows, strict=True)]


def _errands(games: QuerySet[Game]) -> Iterator[Feat]:
    staked = games.filter(~Q(stake="") | Q(amount_cents__gt=0), kind=GameKind.FORFEIT)
    return game_feats.errands(staked.values_list("decided", "stake").annotate(Count("pk")))


def _streaks(league: League, first: date, last: date) -> Iterator[Feat]:
    span = (first.toordinal(), last.toordinal())
    tallies = tallies_of(league).filter(facet=Facet.DAY, key__range=span, played__gt=0)
    days = defaultdict(list)
    for player, key, form in tallies.order_by("key").values_list("player", "key", "form"):
        days[player].append((key, form or ""))
    for player, theirs in days.items():
        yield from game_feats.streaks(player, theirs)
