"""Games sent round by round: the server checks them again, and works out the result."""

from dataclasses import asdict

import pytest

from games.models import Game
from tests.crew import Crew
from tests.games.play.examples import BROKEN, IDS, LEGAL, Example, named


def post(crew, **game):
    return crew.api.post(crew.route("games/"), game, format="json")


def patch(crew, game, **changes):
    changes = {"revision": game["revision"], **changes}
    return crew.api.patch(crew.route(f"games/{game['id']}/"), changes, format="json")


def body_of(crew, case):
    game = asdict(Example.of(case, {name: crew.id(name) for name in IDS}))
    return game.pop("rules") | game


@pytest.fixture
def refereed(crew):
    """Bo gets out, then Ash, and Cy is stuck."""
    ash, bo, cy = crew.ids("Ash Bo Cy")
    rounds = [{"out": None}, {"calls": [5, 0, 4], "total": 4, "out": bo}, {"out": ash}]
    reply = post(crew, players=[ash, bo, cy], first_caller=ash, rounds=rounds)
    assert (reply.status_code, reply.json()["rounds"]) == (201, rounds)
    return reply.json()


@pytest.mark.parametrize("case", LEGAL, ids=named)
def test_the_server_works_out_the_result(crew, case):
    reply = post(crew, **body_of(crew, case))
    field = "loser" if case["kind"] == "forfeit" else "winner"
    assert (reply.status_code, reply.json()[field]["name"]) == (201, case[field])
    losers = {name for name, (_, losses) in crew.records().items() if losses}
    decided = {case[field]}
    assert losers == (decided if field == "loser" else set(case["players"]) - decided)


def test_a_broken_rule_gets_400_with_its_round_and_nothing_is_saved(crew):
    for case in BROKEN:
        reply = post(crew, **body_of(crew, case))
        assert reply.status_code == 400, case["name"]
        if case["first_caller"] in case["players"]:
            assert reply.json() == {"rounds": [case["error"]]}
        else:
            assert reply.json()["first_caller"][0].startswith("Round 1: ")
    assert not Game.objects.exists()


@pytest.mark.parametrize("played", [0, 1])
def test_rounds_that_stop_short_name_the_missing_one(crew, played):
    reply = post(crew, players=crew.ids("Ash Bo Cy"), rounds=[{"out": crew.id("Bo")}][:played])
    assert reply.status_code == 400
    assert reply.json()["rounds"][0].startswith(f"Round {played + 1} is missing")


def test_a_round_that_makes_no_sense_is_named_by_its_number(crew):
    for round_ in [
        None,
        7,
        [],
        {"out": "Bo"},
        {"calls": 3},
        {"calls": [1, None]},
        {"total": 1.5},
        {"out": 0},
    ]:
        reply = post(crew, players=crew.ids("Ash Bo"), rounds=[{"out": None}, round_])
        assert reply.status_code == 400
        assert reply.json()["rounds"][0].startswith("Round 2")


def test_another_leagues_player_is_not_named_in_a_refusal(crew):
    stranger = Crew("Others", ["Secret Sam", "Tess"]).id("Secret Sam")
    reply = post(crew, players=crew.ids("Ash Bo"), rounds=[{"out": stranger}])
    assert reply.json() == {"rounds": [f"Round 1: player {stranger} is not in this game."]}


def test_a_claimed_result_must_agree_with_the_rounds(crew):
    ash, bo = crew.ids("Ash Bo")
    refusal = post(crew, players=[ash, bo], rounds=[{"out": ash}], loser=ash)
    assert refusal.status_code == 400
    assert "Round 1 makes Bo the loser" in refusal.json()["loser"][0]
    assert post(crew, players=[ash, bo], rounds=[{"out": ash}], loser=bo).status_code == 201


def test_a_game_keeps_the_leagues_rules_of_its_day(crew):
    rules = {"calling_order": "pub", "coins": 10, "no_gloating": True, "left_handed": True}
    crew.api.patch(crew.route(), rules, format="json")
    ash, bo = crew.ids("Ash Bo")
    game = post(crew, players=[ash, bo], rounds=[{"calls": [20, 0], "total": 20, "out": ash}])
    crew.api.patch(crew.route(), {"calling_order": "military", "coins": 1}, format="json")
    assert rules.items() <= patch(crew, game.json(), note="a big hand").json().items()


def test_a_gloat_is_taken_to_mean_that_the_table_played_no_gloating(crew):
    ash, bo = crew.ids("Ash Bo")
    game = post(crew, players=[ash, bo], rounds=[{"out": None, "gloated": bo}, {"out": ash}]).json()
    assert (game["no_gloating"], game["loser"]["name"]) == (True, "Bo")


def test_the_order_of_getting_out_comes_from_the_rounds(refereed):
    assert [player["name"] for player in refereed["out_order"]] == ["Bo", "Ash"]


def test_a_quick_game_may_give_an_order_of_getting_out_that_fits_its_result(crew):
    ash, bo, cy = players = crew.ids("Ash Bo Cy")
    game = post(crew, players=players, loser=bo, out_order=[cy, ash]).json()
    assert [player["name"] for player in game["out_order"]] == ["Cy", "Ash"]
    assert post(crew, players=players, loser=bo, out_order=[bo, ash]).status_code == 400
    assert patch(crew, game, loser=cy).json()["out_order"] is None


@pytest.mark.parametrize(
    "correction",
    [
        lambda crew: {"loser": crew.id("Ash")},
        lambda crew: {"winner": crew.id("Cy")},
        lambda crew: {"kind": "prize", "winner": crew.id("Ash")},
        lambda crew: {"players": crew.ids("Ash Bo Cy Di")},
        lambda crew: {"players": crew.ids("Ash Cy Bo")},
        lambda crew: {"players": crew.ids("Di Bo Cy")},
    ],
)
def test_a_correction_that_contradicts_the_rounds_drops_them(crew, refereed, correction):
    game = patch(crew, refereed, **correction(crew)).json()
    assert game["revision"] == 2
    assert (game["rounds"], game["out_order"], game["first_caller"]) == (None, None, None)
    changes = crew.get(f"games/{game['id']}/history/")["results"][0]["changes"]
    assert any(change["what"] == "Rounds" and change["before"] for change in changes)


def test_a_correction_that_fits_the_rounds_keeps_them(crew, refereed):
    game = patch(crew, refereed, stake="coffee", loser=crew.id("Cy")).json()
    assert (game["stake"], game["rounds"]) == ("coffee", refereed["rounds"])


def test_corrected_rounds_decide_the_game_afresh(crew, refereed):
    game = patch(crew, refereed, rounds=[{"out": out} for out in crew.ids("Cy Bo")]).json()
    assert game["loser"]["name"] == "Ash"
    assert crew.records() == {"Ash": (1, 1), "Bo": (1, 0), "Cy": (1, 0)}


def test_a_correction_that_breaks_the_rounds_is_refused(crew, refereed):
    for correction in [
        {"coins": 1},
        {"first_caller": crew.id("Bo")},
        {"calling_order": "pub"},
        {"rounds": [{"out": crew.id("Bo")}]},
        {"rounds": [{"out": p} for p in crew.ids("Cy Bo")], "loser": crew.id("Cy")},
    ]:
        reply = patch(crew, refereed, **correction)
        assert reply.status_code == 400
        assert "Round " in reply.text
        assert crew.get(f"games/{refereed['id']}/") == refereed


def test_a_mistake_in_a_correction_never_costs_the_rounds(crew, refereed):
    assert patch(crew, refereed, loser=crew.id("Flo")).status_code == 400
    assert crew.get(f"games/{refereed['id']}/") == refereed


def test_a_merge_follows_a_player_into_the_rounds(crew, refereed):
    bo, eve = crew.ids("Bo Eve")
    crew.api.post(crew.route(f"players/{bo}/merge/"), {"into": eve}, format="json")
    game = crew.get(f"games/{refereed['id']}/")
    assert game["rounds"][1]["out"] == eve
    assert patch(crew, game, note="still sound").json()["rounds"] == game["rounds"]
