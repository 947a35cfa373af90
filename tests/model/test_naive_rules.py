"""The naive rules are right about the worked examples, so their word counts for something."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from tests.model.naive_rules import Calendar, Game, Leaderboard


def cases(name):
    examples = json.loads((Path(__file__).parents[1] / "cases" / name).read_text())
    return pytest.mark.parametrize("case", examples, ids=lambda case: case["name"])


@cases("weeks.json")
def test_the_naive_week(case):
    played_at = datetime.fromisoformat(case["played_at"])
    assert str(Calendar(**case["league"]).week_of(played_at)) == case["week"]


@cases("crown.json")
def test_the_naive_leaderboard_and_king(case):
    ids = {name: id for id, name in enumerate(case["league"]["players"], start=1)}
    games = [
        Game(
            frozenset(map(ids.get, game["players"])),
            ids[game.get("loser") or game["winner"]],
            datetime.fromisoformat(game["played_at"]),
            prize="winner" in game,
        )
        for game in case["games"]
        if not game.get("voided")
    ]
    board = Leaderboard(games, case["league"]["crown_rule"], guests=set())
    assert board.worst() == ids.get(case["king"])
    ranks = {ids[row["player"]]: (row["rank"], row["provisional"]) for row in case["table"]}
    assert {id: (board.rank(id), board.is_provisional(id)) for id in board.regulars} == ranks
