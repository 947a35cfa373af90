import pytest

from spoofleague.leagues.models import League
from standings.administration.league_settings import update_league
from standings.crowns.overriding import name_king

SETTINGS = {
    "name": "B Shift",
    "time_zone": "UTC",
    "week_starts_on": "monday",
    "week_start_hour": 6,
    "crown_rule": "loss_rate",
    "calling_order": "military",
    "coins": 3,
}


@pytest.fixture
def night_game(clock, crew):
    crew.play("Ash Bo", "Bo", at="2026-02-24T10:00Z")
    crew.play("Ash Cy", "Cy", at="2026-03-02T03:00Z")


def test_the_page_shows_which_crowns_would_change_before_it_applies(crew, owner, night_game):
    before = crew.kings()
    assert "2 crowns would change" in owner.post(crew.page("settings/"), SETTINGS).text
    assert (crew.kings(), crew.league.week_start_hour) == (before, 0)
    owner.post(crew.page("settings/"), SETTINGS | {"confirmed": "1"})
    assert crew.kings() == {"2026-02-23": "Cy"}
    assert "changed when the week turns" in crew.get("crowns/2026-02-23/")["history"][0]["cause"]


def test_the_api_previews_with_dry_run(crew, night_game):
    trial = crew.api.patch(crew.route("?dry_run=true"), {"time_zone": "America/Chicago"}).json()
    moves = [
        (m["week"], m["before"]["name"], m["after"] and m["after"]["name"])
        for m in trial["crowns_moved"]
    ]
    assert moves == [("2026-03-02", "Cy", None), ("2026-02-23", "Bo", "Cy")]
    assert crew.get("")["time_zone"] == "UTC"


@pytest.mark.parametrize(
    ("weekday", "week"), [("thursday", "2026-02-12"), ("friday", "2026-02-06")]
)
def test_a_named_king_and_a_kept_rule_move_to_the_week_that_overlaps_most(
    clock, crew, weekday, week
):
    game = crew.play("Ash Bo", "Bo", at="2026-02-12T10:00Z")
    name_king(crew.league, game.played_at.date(), crew.id("Di"), "Spoof-off", crew.owner)
    crew.api.patch(crew.route(), {"week_starts_on": weekday, "crown_rule": "over_par"})
    assert crew.kings() == {week: "Di"}
    assert crew.get("standings/", date=week)["crown_rule"] == "loss_rate"


def test_a_week_that_is_running_again_has_no_king_until_it_ends(clock, crew):
    crew.play("Ash Bo", "Bo", at="2026-03-07T10:00Z")
    crew.api.patch(crew.route(), {"week_starts_on": "thursday"})
    crown = crew.get("crown/")
    assert (crown["king"], crown["heir"]["week"], crew.league.king) == (None, "2026-03-05", None)
    clock.shift(86400)
    assert crew.kings() == {"2026-03-05": "Bo"}


def test_a_kept_rule_survives_its_week_running_again(clock, crew):
    crew.play("Ash Bo", "Bo", at="2026-03-07T10:00Z")
    crew.api.patch(crew.route(), {"crown_rule": "most_losses"})
    crew.api.patch(crew.route(), {"week_starts_on": "thursday"})
    assert "win rate" in crew.get("crown/")["heir"]["reason"]
    crew.api.patch(crew.route(), {"week_starts_on": "monday"})
    assert crew.get("standings/", date="2026-03-07")["crown_rule"] == "loss_rate"


def test_a_change_starts_from_the_league_as_it_is_stored(crew):
    league = crew.league
    League.objects.update(keeps_tab=True)
    league.coins = 5
    update_league(league, {"coins": 5})
    assert (crew.league.keeps_tab, crew.league.coins) == (True, 5)
