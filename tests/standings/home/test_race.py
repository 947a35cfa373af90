"""The race through the site. rules/test_race.py tries many more weeks, with no database."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import transaction

from games.book.corrections import void_game
from games.players.services import update_player
from spoofleague.leagues.roster import add_players
from standings.crowns.overrides import name_king
from standings.manage.merge.services import merge_players
from tests.crew import PLAYERS, Crew

pytestmark = pytest.mark.usefixtures("clock")
MONDAY = datetime(2026, 3, 9, 8, tzinfo=UTC)
NOTHING = {"wins_to_escape": None, "loser": None, "passes_to": None, "losses_from_crown": None}


def race(crew, name):
    """With names in place of players."""
    told = crew.get(f"players/{crew.id(name)}/race/")
    named = {field: told[field] and told[field]["name"] for field in ("loser", "passes_to")}
    return told | named | {"table": [player["name"] for player in told["table"]]}


def heirs_through(crew, count, table, loser):
    """Log the games, note the heir before them and after each, and then take them back."""
    with transaction.atomic():
        heirs = [crew.get("crown/")["heir"]]
        for _ in range(count):
            crew.play(table, loser)
            heirs.append(crew.get("crown/")["heir"])
        transaction.set_rollback(True)
    return [heir and heir["player"]["name"] for heir in heirs]


@pytest.mark.parametrize("rule", ["loss_rate", "over_par", "most_losses"])
@pytest.mark.parametrize("seed", range(3))
def test_the_promised_games_move_the_crown_and_one_fewer_does_not(db, rule, seed):
    crew, dice = Crew(crown_rule=rule), random.Random(f"{rule} {seed}")
    add_players(crew.league, ["Zed"], guest=True)
    for minute in range(4 + 5 * seed):
        table = dice.sample([*PLAYERS[:-1], "Zed"], dice.randint(2, 5))
        ending = {"winner" if dice.random() < 0.15 else "loser": dice.choice(table)}
        crew.play(table, at=MONDAY + timedelta(minutes=minute), **ending)

    promises = {player: race(crew, player) for player in PLAYERS}
    assert sum(told["heir"] for told in promises.values()) == 1
    for player, told in promises.items():
        if told["heir"]:
            heirs = heirs_through(crew, told["wins_to_escape"], told["table"], told["loser"])
            assert heirs == [player] * told["wins_to_escape"] + [told["passes_to"]]
            assert told["passes_to"] != player
        elif losses := told["losses_from_crown"]:
            assert heirs_through(crew, losses, told["table"], player).index(player) == losses
        else:
            assert player not in heirs_through(crew, 10, told["table"], player)


def test_the_crown_can_pass_to_somebody_who_is_not_at_the_table(crew):
    crew.play("Cy Di", "Cy")
    crew.play("Ash Bo", "Bo")
    assert race(crew, "Bo") == NOTHING | {
        "heir": True,
        "table": ["Ash", "Bo"],
        "wins_to_escape": 1,
        "loser": "Ash",
        "passes_to": "Cy",
    }


def test_in_a_week_with_no_games_there_is_no_table_and_everybody_is_one_loss_away(crew):
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    assert race(crew, "Bo") == NOTHING | {"heir": False, "table": [], "losses_from_crown": 1}


def test_a_guest_can_be_the_loser_and_the_crown_never_passes_to_them_or_to_nobody(crew):
    add_players(crew.league, ["Zed"], guest=True)
    crew.play("Bo Zed", "Bo")
    assert race(crew, "Bo") == NOTHING | {"heir": True, "table": ["Bo", "Zed"]}
    crew.play("Ash Cy", "Cy", at=MONDAY)
    told = race(crew, "Bo")
    assert (told["wins_to_escape"], told["loser"], told["passes_to"]) == (1, "Zed", "Cy")


def test_a_table_is_that_of_the_latest_game_that_counts_this_week(clock, crew):
    clock.move_to("2026-03-15T23:55Z")
    crew.play("Di Cy Bo", winner="Bo", at="2026-03-15T10:00Z")
    crew.play("Ash Bo", "Ash", at="2026-03-15T09:00Z")
    void_game(crew.league, crew.play("Ash Eve", "Eve").uuid, crew.owner)
    crew.play("Ash Flo", "Flo", at="2026-03-16T00:01Z")
    assert race(crew, "Ash")["table"] == ["Ash", "Bo"]
    assert race(crew, "Bo")["table"] == ["Di", "Cy", "Bo"]
    assert race(crew, "Flo")["table"] == ["Di", "Cy", "Bo", "Flo"]


def test_an_archived_player_keeps_their_seat_and_a_merged_one_hands_it_on(crew):
    crew.play("Ash Bo Cy", "Bo")
    was_cy = crew.id("Cy")
    update_player(crew.league, crew.id("Ash"), {"archived": True}, crew.owner)
    merge_players(crew.league, was_cy, crew.id("Di"), crew.owner)
    told = race(crew, "Bo")
    assert (told["table"], told["loser"]) == (["Ash", "Bo", "Di"], "Ash")
    assert heirs_through(crew, 1, told["table"], "Ash") == ["Bo", "Ash"]
    assert crew.get(f"players/{was_cy}/race/") == crew.get(f"players/{crew.id('Di')}/race/")


def test_one_who_has_not_played_takes_the_last_seat_of_a_full_table(db):
    names = [f"P{number}" for number in range(31)]
    crew = Crew(players=names)
    crew.play(names[:30], "P0")
    told = race(crew, "P30")
    assert (told["table"], told["losses_from_crown"]) == ([*names[:29], "P30"], 1)
    assert heirs_through(crew, 1, told["table"], "P30") == ["P0", "P30"]


def test_a_named_king_ends_the_race(crew):
    crew.play("Ash Bo", "Bo")
    name_king(crew.league, date(2026, 3, 9), crew.id("Di"), "Asked for it", crew.owner)
    assert race(crew, "Di") == NOTHING | {"heir": True, "table": ["Ash", "Bo", "Di"]}
    assert race(crew, "Bo") == NOTHING | {"heir": False, "table": ["Ash", "Bo"]}
