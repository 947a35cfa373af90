"""Worked and generated games, shared by the tests of the Python rules, the browser and the API."""

import json
from dataclasses import dataclass
from pathlib import Path

from hypothesis import strategies as st

from games.play.rules import CALLING_ORDERS, KINDS, Referee, Round, Rules, replay
from spoofleague.leagues.house_rules import MAX_COINS

IDS = {"Ash": 11, "Bo": 7, "Cy": 23, "Di": 4}
NAMES = {number: name for name, number in IDS.items()}


def load(*files):
    folder = Path(__file__).parent / "cases"
    return [case for file in files for case in json.loads((folder / file).read_text())]


LEGAL = load("rounds.json", "gloating.json")
BROKEN = load("broken.json")


def named(case):
    return case["name"]


@dataclass(frozen=True)
class Example:
    rules: Rules
    players: list[int]
    first_caller: int
    rounds: list[Round]

    @classmethod
    def of(cls, case, ids=IDS):
        rules = Rules(
            case["kind"],
            case["calling_order"],
            case.get("coins", 3),
            case.get("no_gloating", False),
        )
        rounds = [
            Round(
                out=ids.get(each["out"]),
                calls=tuple(each["calls"]) if "calls" in each else None,
                total=each.get("total"),
                gloated=ids.get(each.get("gloated")),
            )
            for each in case["rounds"]
        ]
        players = [ids[name] for name in case["players"]]
        return cls(rules, players, ids[case["first_caller"]], rounds)

    def replay(self):
        return replay(self.rules, self.players, self.first_caller, self.rounds, NAMES)


@st.composite
def legal_games(draw):
    """Games played to the end, with misses, gloats, and calls kept in some rounds."""
    rules = Rules(
        draw(st.sampled_from(KINDS)),
        draw(st.sampled_from(CALLING_ORDERS)),
        draw(st.integers(1, MAX_COINS)),
        draw(st.booleans()),
    )
    players = draw(st.lists(st.integers(1, 99), min_size=2, max_size=7, unique=True))
    first_caller = draw(st.sampled_from(players))
    random = draw(st.randoms(use_true_random=True))
    referee = Referee(rules, tuple(players), {})
    table, rounds = referee.begin(first_caller), []
    while table.decided is None:
        assert len(rounds) < 5000, "the game never ends"
        totals = range(referee.highest_total(table) + 1)
        calls = tuple(random.sample(totals, len(table.callers)))
        total = random.choice(random.choice([calls, totals]))
        hitter = table.callers[calls.index(total)] if total in calls else None
        gloats = rules.no_gloating and random.random() < 0.2
        rounds.append(
            Round(
                out=None if gloats else hitter,
                calls=random.choice([calls, None]),
                total=random.choice([total, None]),
                gloated=hitter if gloats else None,
            )
        )
        table = referee.after(table, rounds[-1])
    return Example(rules, players, first_caller, rounds)
