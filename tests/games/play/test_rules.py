from dataclasses import replace

import pytest
from hypothesis import given

from games.play.rules import BrokenRule, Round, Rules, replay
from tests.games.play.examples import BROKEN, IDS, LEGAL, NAMES, Example, legal_games, named


@pytest.mark.parametrize("case", LEGAL, ids=named)
def test_a_worked_game_has_these_callers_and_this_result(case):
    outcome = Example.of(case).replay()
    callers = [[NAMES[caller] for caller in played.before.callers] for played in outcome.story]
    assert callers == [each["callers"] for each in case["rounds"]]
    assert NAMES[outcome.decided] == case["loser" if case["kind"] == "forfeit" else "winner"]


@pytest.mark.parametrize("case", BROKEN, ids=named)
def test_a_broken_rule_is_named_with_its_round(case):
    with pytest.raises(BrokenRule) as refusal:
        Example.of(case).replay()
    assert str(refusal.value) == case["error"]


def test_the_order_of_getting_out_is_that_of_the_first_heat():
    case = next(case for case in LEGAL if case["name"] == "pub prize game: two heats")
    assert Example.of(case).replay().out_order == (IDS["Bo"], IDS["Cy"])


@pytest.mark.parametrize(
    ("rules", "players", "complaint"),
    [
        (Rules("forfeit", "pub", 0, False), [1, 2], "from 1 to 10 coins"),
        (Rules("forfeit", "pub", 11, False), [1, 2], "from 1 to 10 coins"),
        (Rules("forfeit", "naval", 3, False), [1, 2], "military or pub"),
        (Rules("friendly", "pub", 3, False), [1, 2], "forfeit game or a prize game"),
        (Rules("forfeit", "pub", 3, False), [1], "two or more players"),
        (Rules("forfeit", "pub", 3, False), [1, 2, 1], "each in one seat"),
    ],
)
def test_a_game_that_cannot_begin_is_refused(rules, players, complaint):
    with pytest.raises(BrokenRule, match=complaint):
        replay(rules, players, 1, [Round(out=1)])


def check_every_game_ends_with_exactly_one_stuckee_or_one_winner(game):
    outcome = game.replay()
    hits = [each.out for each in game.rounds if each.out is not None]
    if game.rules.kind == "forfeit":
        assert set(game.players) - set(hits) == {outcome.decided}
        assert outcome.out_order == tuple(hits)
    else:
        out_in_every_heat = [p for p in game.players if hits.count(p) == len(game.players) - 1]
        assert out_in_every_heat == [outcome.decided] == hits[-1:]


def check_a_prize_game_of_k_players_has_k_minus_one_heats_and_a_forfeit_game_one(game):
    outcome, k = game.replay(), len(game.players)
    starters = {}
    for played in outcome.story:
        starters.setdefault(played.before.heat, len(played.before.callers))
    if game.rules.kind == "prize":
        assert outcome.story[-1].before.heat == k - 1
        assert list(starters.values()) == list(range(k, 1, -1))
    else:
        assert starters == {1: k}


def check_calls_always_go_clockwise(game):
    for played in game.replay().story:
        seats = [game.players.index(caller) for caller in played.before.callers]
        lowest = seats.index(min(seats))
        assert seats[lowest:] + seats[:lowest] == sorted(seats)


def check_a_gloat_is_no_different_from_a_miss(game):
    misses = replace(game, rounds=[Round(out=each.out) for each in game.rounds])
    tables = [played.after for played in game.replay().story]
    assert [played.after for played in misses.replay().story] == tables


def check_one_round_fewer_stops_short_and_one_more_runs_on(game):
    length = len(game.rounds)
    with pytest.raises(BrokenRule, match=rf"^Round {length} is missing: the rounds stop short"):
        replace(game, rounds=game.rounds[:-1]).replay()
    with pytest.raises(BrokenRule, match=rf"^Round {length + 1}: the game was already over"):
        replace(game, rounds=[*game.rounds, Round()]).replay()


@given(legal_games())
def test_every_legal_game_keeps_the_rules(game):
    check_every_game_ends_with_exactly_one_stuckee_or_one_winner(game)
    check_a_prize_game_of_k_players_has_k_minus_one_heats_and_a_forfeit_game_one(game)
    check_calls_always_go_clockwise(game)
    check_a_gloat_is_no_different_from_a_miss(game)
    check_one_round_fewer_stops_short_and_one_more_runs_on(game)
