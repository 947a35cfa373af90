"""A review worked out from the Game rows alone, slowly, with none of the product's arithmetic."""

from collections import Counter
from datetime import timedelta
from fractions import Fraction
from itertools import groupby, permutations
from math import ceil
from zoneinfo import ZoneInfo

KINDS = ["crowns", "spared", "reign", "nemesis", "escape", "errands"]
KINDS += ["losing_streak", "winning_streak"]
BLANK = dict.fromkeys(("rival", "start", "end", "played", "par", "level")) | {"orders": []}
WEEK, SIX_DAYS = timedelta(7), timedelta(6)


def lost(game, player):
    return player != game.decided if game.kind == "prize" else player == game.decided


def record(games, player):
    """Played, losses and par."""
    theirs = [game for game in games if player in game.lineup]
    par = sum(Fraction(sum(lost(g, p) for p in g.lineup), len(g.lineup)) for g in theirs)
    return len(theirs), sum(lost(game, player) for game in theirs), par


class Book:
    """For a league whose weeks start on Monday. `named` are the owner's kings, by week."""

    def __init__(self, league, named):
        self.league, self.named = league, named
        self.players = {p.pk: p for p in league.players.filter(merged_into=None)}
        self.games = list(league.games.filter(state="live").order_by("played_at", "pk"))
        for game in self.games:
            wall = game.played_at.astimezone(ZoneInfo(league.time_zone)).replace(tzinfo=None)
            game.day = (wall - timedelta(hours=league.week_start_hour)).date()
        week, self.wearers, self.kings = self.games[0].day, {}, {}
        week -= timedelta(week.weekday())
        while week < league.running_week:
            if king := named.get(week) or self.worst_of(week):
                self.kings[week] = king
            self.wearers[week] = king or self.wearers.get(week - WEEK)
            week += WEEK

    def between(self, first, last):
        return [game for game in self.games if first <= game.day <= last]

    def table(self, week):
        games = self.between(week, week + SIX_DAYS)
        regulars = [
            pk
            for pk, p in self.players.items()
            if not p.guest and not (p.regular_since and p.regular_since > week + SIX_DAYS)
        ]
        return {pk: found for pk in regulars if (found := record(games, pk))[0]}

    def badness(self, table, played, losses, par):
        needed = min(10, ceil(max(each[0] for each in table.values()) / 3))
        return {
            "loss_rate": Fraction(losses, max(played, needed)),
            "over_par": losses - par,
            "most_losses": losses,
        }[self.league.crown_rule]

    def worst_of(self, week):
        table, games = self.table(week), self.between(week, week + SIX_DAYS)

        def how_bad(pk):
            played, losses, par = table[pk]
            latest = max(g.played_at for g in games if pk in g.lineup and lost(g, pk))
            badness = self.badness(table, *table[pk])
            return badness, losses - par, losses, losses - played, latest, -pk

        return max((pk for pk in table if table[pk][1]), key=how_bad, default=None)

    def crown_feats(self, first, last):
        kings = {
            week: king for week, king in self.kings.items() if first <= week + SIX_DAYS <= last
        }
        tables = {week: self.table(week) for week in kings}
        for pk in self.players:
            if crowns := list(kings.values()).count(pk):
                yield "crowns", crowns, crowns, {"player": pk}
            elif weeks := sum(pk in table for table in tables.values()):
                yield "spared", weeks, weeks, {"player": pk}
        ending = [week for week in self.wearers if first <= week + SIX_DAYS <= last]
        for king, run in groupby(ending, self.wearers.get):
            weeks = list(run)
            if king and len(weeks) > 1:
                days = {"start": weeks[0], "end": weeks[-1] + SIX_DAYS}
                yield "reign", len(weeks), len(weeks), {"player": king, **days}
        for week, king in kings.items():
            table = tables[week]
            for pk, (played, losses, par) in table.items():
                if week in self.named or pk == king or not losses:
                    continue
                mark = self.badness(table, *table[king])
                level = self.badness(table, played, losses, par) == mark
                near = losses < played and self.badness(table, played, losses + 1, par) > mark
                if level or near:
                    how = {"rival": king, "played": played, "level": level}
                    how |= {"player": pk, "start": week, "end": week + SIX_DAYS}
                    yield "escape", (level, losses, -played), losses, how

    def game_feats(self, games):
        for pk, rival in permutations(self.players, 2):
            played, losses, par = record([g for g in games if rival in g.lineup], pk)
            if losses - par >= 1:
                how = {"player": pk, "rival": rival, "played": played, "par": float(par)}
                yield "nemesis", (losses - par, losses), losses, how
        for pk in self.players:
            errands = [g for g in games if g.loser == pk and (g.stake or g.amount_cents)]
            if errands:
                stakes = Counter(game.stake.lower() for game in errands if game.stake)
                top = sorted((s, n) for s, n in stakes.items() if n == max(stakes.values()) > 1)
                yield "errands", len(errands), len(errands), {"player": pk, "orders": top}
            theirs = [(lost(game, pk), game.day) for game in games if pk in game.lineup]
            for losing, run in groupby(theirs, lambda each: each[0]):
                days = [day for _, day in run]
                if len(days) > 2:
                    how = {"player": pk, "start": days[0], "end": days[-1]}
                    yield "losing_streak" if losing else "winning_streak", len(days), len(days), how

    def review(self, first, last):
        games = self.between(first, last)
        feats = [*self.crown_feats(first, last), *self.game_feats(games)]
        players = {}
        for pk in self.players:
            played, losses, _ = record(games, pk)
            cards = cards_of([feat for feat in feats if feat[3]["player"] == pk])
            if played or cards:
                players[pk] = (played, played - losses, losses, cards)
        leagues = [f for f in feats if f[0] != "spared" and not self.players[f[3]["player"]].guest]
        crowns = sum(first <= week + SIX_DAYS <= last for week in self.kings)
        return {"games": len(games), "crowns": crowns, "cards": cards_of(leagues)}, players


def cards_of(feats):
    """A feat is its kind, its size, its figure and its details."""
    cards = []
    for kind in KINDS:
        if alike := [feat for feat in feats if feat[0] == kind]:
            top = [feat for feat in alike if feat[1] == max(each[1] for each in alike)]
            details = [BLANK | feat[3] for feat in top]
            details.sort(key=lambda how: (how["player"], how["start"], how["rival"]))
            cards.append((kind, top[0][2], details))
    return cards
