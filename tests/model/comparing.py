"""What the site says, held against what the naive league says."""

from collections import Counter
from datetime import date, datetime
from decimal import Decimal

import pytest

from tests.model.naive_rules import WEEK

RACE = ("wins_to_escape", "loser", "passes_to", "losses_from_crown")


def id_of(player):
    return player and player["id"]


def week_and_holder(crown):
    return crown and (date.fromisoformat(crown["week"]), id_of(crown["player"]))


def compare_players(site, league):
    said = {p["id"]: (p["name"], p["guest"], p["archived"]) for p in site.get_all("players/")}
    assert said == {
        id: (player.name, id in league.guests, player.archived)
        for id, player in league.players.items()
    }


def compare_games(site, league):
    games = site.get_all("games/", voided="true")
    said = {
        game["id"]: (
            datetime.fromisoformat(game["played_at"]),
            (set(map(id_of, game["players"])), game["kind"] == "prize"),
            id_of(game["winner"] if game["kind"] == "prize" else game["loser"]),
            (game["stake"], game["amount"], game["note"], game["voided"]),
        )
        for game in games
    }
    assert said == {
        game.id: (
            game.at,
            (game.players, game.prize),
            game.decided,
            (game.stake, game.amount, game.note, game.voided),
        )
        for game in league.games
    }
    flagged = {game["id"] for game in games if game["possible_duplicate"]}
    pairs = possible_duplicates(site, league) if flagged else {}
    assert {copy.id for copy in pairs} == flagged
    for copy, stays in pairs.items():
        assert not stays.voided
        assert copy.import_id or not stays.import_id
    assert league.plain_copies() <= set(map(frozenset, pairs.items()))


def possible_duplicates(site, league):
    """{copy: the game that would stay}, in the order in which the copies came."""
    games = {game.id: game for game in league.games}
    pairs = {games[copy]: games[stays] for copy, stays in site.possible_duplicates()}
    league.pairs |= set(map(frozenset, pairs.items()))
    return pairs


def compare_leaderboards(site, league):
    for week in [*league.finished_weeks(), league.running_week]:
        _compare_leaderboard(site, league, league.week(week), period="week", date=week)
    for month in sorted(set(map(league.month_of, league.games))):
        _compare_leaderboard(site, league, league.month(month), period="month", date=month)
    _compare_leaderboard(site, league, league.all_time(), period="all")


def _compare_leaderboard(site, league, board, **period):
    def name(player):
        return league.players[player].name

    said = site.get("standings/", **period)
    if board.records:  # an empty week's rule shows when a game comes
        assert said["crown_rule"] == board.rule, period
    rows = [(row["rank"], row["player"]["name"], row["provisional"]) for row in said["rows"]]
    assert rows == sorted(
        (board.rank(player), name(player), board.is_provisional(player))
        for player in board.regulars
    ), period
    guests = [row["player"]["name"] for row in said["guests"]]
    assert guests == sorted(map(name, board.guests & board.records.keys())), period
    for row in said["rows"] + said["guests"]:
        record = board.records[id_of(row["player"])]
        figures = {
            "played": record.played,
            "wins": record.wins,
            "losses": record.losses,
            "win_rate": record.wins / record.played,
            "par": float(record.par),
            "over_par": float(record.over_par),
        }
        assert {figure: row[figure] for figure in figures} == pytest.approx(figures, abs=0.001), (
            period
        )


def compare_crowns(site, league):
    crowns, heir = league.crowns(), league.heir()
    said = site.get("crown/")
    assert week_and_holder(said["heir"]) == (heir and (league.running_week, heir))
    assert week_and_holder(said["king"]) == max(crowns.items(), default=None)
    next_coronation = league.calendar.start_of(league.running_week + WEEK)
    assert (
        datetime.fromisoformat(said["next_coronation"]).timestamp() == next_coronation.timestamp()
    )
    assert dict(map(week_and_holder, site.get_all("crowns/"))) == crowns
    assert not any(king in league.guests_in(week) for week, king in crowns.items())


def compare_preview(preview, before, league):
    """It names each crown that is lost or gained. `before` is (week, king)s, by today's weeks."""
    before, after = Counter(before), Counter(league.crowns().items())
    moves = [
        (date.fromisoformat(move["week"]), id_of(move["before"]), id_of(move["after"]))
        for move in preview["crowns_moved"]
    ]
    assert Counter((week, king) for week, king, _ in moves if king) == before - after
    assert {week for week, *_ in moves} == {week for week, _ in (before - after) + (after - before)}
    assert all(king == league.crowns().get(week) for week, _, king in moves)


def compare_tab(site, league):
    said = site.get("tab/")
    assert said["next"] is None
    assert {game["id"] for game in said["results"]} == {game.id for game in league.debts()}
    balances = {id_of(row["player"]): Decimal(row["balance"]) for row in said["balances"]}
    assert {player: owed for player, owed in balances.items() if owed} == league.balances()


def compare_races(site, league):
    for player in league.players:
        said = race_of(site, player)
        assert said["heir"] == (player == league.heir())
        figures = tuple(said[figure] for figure in RACE)
        board = league.week(league.running_week)
        if player in league.guests or league.running_week in league.named:
            assert figures == (None, None, None, None), player
        elif not board.games:
            assert (said["table"], figures) == (set(), (None, None, None, 1)), player
        else:
            table = said["table"]
            assert table in board.tables_of(player), player
            if said["heir"]:
                assert figures in [(*way, None) for way in board.escapes(player, table)], player
            else:
                assert figures == (None, None, None, board.losses_from_crown(player, table)), player


def race_of(site, player):
    race = site.get(f"players/{player}/race/")
    return race | {
        "table": frozenset(map(id_of, race["table"])),
        "loser": id_of(race["loser"]),
        "passes_to": id_of(race["passes_to"]),
    }
