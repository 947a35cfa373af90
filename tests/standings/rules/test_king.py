"""The rules alone, with no database. The same cases go through the site in crowns/."""

import json
from datetime import datetime
from fractions import Fraction
from pathlib import Path

import pytest

from standings.rules.king import choose_king
from standings.rules.ranking import Record, rank
from tests.crew import PLAYERS

CASES = json.loads((Path(__file__).parents[2] / "cases/crown.json").read_text())


def lost(game, name):
    if "winner" in game:
        return name in game["players"] and name != game["winner"]
    return name == game["loser"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_weeks_records_give_its_ranks_and_its_king(case):
    def latest_losses(players):
        games = sorted(case["games"], key=lambda game: datetime.fromisoformat(game["played_at"]))
        return {
            player: datetime.fromisoformat(game["played_at"])
            for game in games
            for player in players
            if lost(game, PLAYERS[player])
        }

    rule, names = case["league"].get("crown_rule", "loss_rate"), dict(enumerate(PLAYERS))
    records = [
        Record(PLAYERS.index(row["player"]), row["played"], row["losses"], Fraction(row["par"]))
        for row in reversed(case["table"])
    ]
    ranks = [(row.rank, names[row.record.player]) for row in rank(records, rule, names)]
    assert ranks == [(row["rank"], row["player"]) for row in case["table"]]
    verdict = choose_king(records, rule, latest_losses)
    assert (verdict and names[verdict.king]) == case["king"]
