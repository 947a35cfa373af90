"""The cases that the Python rules pass, run against the browser's."""

from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.play.rules import BrokenRule, Round
from tests.games.play.examples import BROKEN, LEGAL, NAMES, Example, legal_games, named

pytestmark = pytest.mark.browser


def follow(modules, game):
    return modules.evaluate(
        """async ([game, names]) => {
          const { Referee, BrokenRule } = await import("/rules.js");
          try {
            const referee = new Referee(game.rules, game.players, Object.fromEntries(names));
            return referee.follow(game.first_caller, game.rounds);
          } catch (error) {
            if (error instanceof BrokenRule) return { error: error.message };
            throw error;
          }
        }""",
        [asdict(game), list(NAMES.items())],
    )


@pytest.mark.parametrize("case", LEGAL, ids=named)
def test_a_worked_game_has_these_callers_and_this_result(modules, case):
    game = follow(modules, Example.of(case))
    callers = [[NAMES[each] for each in played["before"]["callers"]] for played in game["story"]]
    assert callers == [each["callers"] for each in case["rounds"]]
    decided = NAMES[game["table"]["decided"]]
    assert decided == case["loser" if case["kind"] == "forfeit" else "winner"]


@pytest.mark.parametrize("case", BROKEN, ids=named)
def test_a_broken_rule_is_named_in_the_servers_words(modules, case):
    assert follow(modules, Example.of(case)) == {"error": case["error"]}


@settings(max_examples=30)
@given(legal_games())
def test_both_rules_agree_after_every_round_of_any_game(modules, game):
    assert [played["after"] for played in follow(modules, game)["story"]] == [
        {
            "callers": list(played.after.callers),
            "heat": played.after.heat,
            "safe": list(played.after.safe),
            "knockedOut": list(played.after.knocked_out),
            "decided": played.after.decided,
        }
        for played in game.replay().story
    ]


@settings(max_examples=60)
@given(legal_games(), st.data())
def test_both_rules_judge_any_made_up_round_alike(modules, game, data):
    anyone = st.none() | st.sampled_from([*game.players, 100])
    number = st.integers(-1, game.rules.coins * len(game.players) + 1)
    calls = st.none() | st.lists(number, min_size=2, max_size=len(game.players)).map(tuple)
    made_up = data.draw(st.builds(Round, anyone, calls, st.none() | number, anyone))
    played = data.draw(st.integers(0, min(len(game.rounds), 6)))
    game = replace(game, rounds=[*game.rounds[:played], made_up])
    try:
        game.replay()
        error = None
    except BrokenRule as broken:
        error = None if "stop short" in str(broken) else str(broken)
    assert follow(modules, game).get("error") == error
