from datetime import UTC, date, datetime

import pytest

from spoofleague.leagues.models import League
from spoofleague.leagues.roster import add_players
from standings.crowns.copied_kings import copy_king
from standings.crowns.overrides import name_king
from standings.manage.guest.services import make_regular
from standings.manage.league_settings import update_league
from tests.markup import words
from tests.standings.derived import assert_equals_a_rebuild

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


def test_last_weeks_kept_rule_never_lands_on_the_running_week(clock, crew):
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    for loser in ("Ash", "Ash", "Cy", "Di", "Eve"):
        crew.play("Ash Cy Di Eve", loser)
    crew.play("Bo Flo", "Flo")
    assert crew.get("crown/")["heir"]["player"]["name"] == "Flo"
    crew.api.patch(crew.route(), {"crown_rule": "most_losses"})
    crew.api.patch(crew.route(), {"week_starts_on": "thursday"})
    assert crew.get("crown/")["heir"]["player"]["name"] == "Ash"
    assert crew.get("standings/", date="2026-03-03")["crown_rule"] == "loss_rate"
    clock.shift(86400)
    assert crew.kings() == {"2026-03-05": "Ash", "2026-02-26": "Bo"}


def test_a_running_week_to_which_an_earlier_release_gave_a_kept_rule_uses_the_present_one(
    clock, crew
):
    crew.league.weeks.create(start=crew.league.running_week, rule="most_losses")
    crew.play("Ash Bo", "Bo")
    assert crew.get("standings/")["crown_rule"] == "loss_rate"
    clock.shift(7 * 86400)
    assert "the worst record" in crew.get("crown/")["king"]["reason"]


def name(crew, **kings):
    for king, day in kings.items():
        name_king(crew.league, date.fromisoformat(day), crew.id(king), "Why not", crew.owner)


@pytest.mark.parametrize(
    ("change", "last_week"),
    [({"week_starts_on": "thursday"}, "2026-02-26"), ({"week_starts_on": "tuesday"}, "2026-03-03")],
)
def test_a_named_king_stays_king_and_a_named_heir_stays_heir(clock, crew, change, last_week):
    name(crew, Di="2026-03-02", Eve="2026-03-09")
    crew.api.patch(crew.route(), change)
    assert crew.kings() == {last_week: "Di"}
    assert crew.get("crown/")["heir"]["player"]["name"] == "Eve"


def test_of_two_named_kings_in_one_week_the_later_stands_and_the_preview_names_the_other(
    clock, crew, owner
):
    clock.move_to(datetime(2026, 3, 9, 3, tzinfo=UTC))  # at 06:00, last week would not be over
    name(crew, Cy="2026-02-23", Di="2026-03-02", Eve="2026-03-09")
    page = words(owner.post(crew.page("settings/"), SETTINGS).text)
    assert "1 crown would change" in page
    assert "Two weeks become this one, so Cy loses a crown." in page
    crew.api.patch(crew.route(), {"week_start_hour": 6})
    assert crew.kings() == {"2026-02-23": "Di"}
    assert crew.get("crown/")["heir"]["player"]["name"] == "Eve"
    assert crew.get("crowns/2026-02-23/")["history"][0]["player"]["name"] == "Di"


def test_of_two_kept_rules_in_one_week_the_one_with_the_larger_overlap_stands(clock, crew):
    crew.play("Ash Bo", "Bo", at="2026-02-27T10:00Z")
    crew.api.patch(crew.route(), {"crown_rule": "most_losses"})
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    crew.api.patch(crew.route(), {"week_starts_on": "thursday", "crown_rule": "over_par"})
    assert crew.get("standings/", date="2026-02-27")["crown_rule"] == "loss_rate"


@pytest.mark.parametrize("copied_first", [True, False])
def test_a_copied_king_is_kept_when_a_named_week_lands_on_theirs(clock, crew, copied_first):
    clock.move_to(datetime(2026, 3, 4 if copied_first else 11, 12, tzinfo=UTC))
    copy_king(crew.league, crew.id("Cy"), crew.owner)
    clock.move_to(datetime(2026, 3, 11, 13, tzinfo=UTC))
    game = crew.play("Ash Bo", "Bo", "2026-02-27T10:00" if copied_first else "2026-03-03T10:00")
    name(crew, Di="2026-03-02" if copied_first else "2026-02-23")
    crew.api.patch(crew.route(), {"week_starts_on": "thursday"})
    [(week, king)] = crew.kings().items()
    assert king == "Di"
    crew.api.delete(crew.route(f"crowns/{week}/"))
    crew.api.delete(crew.route(f"games/{game.uuid}/"))
    assert crew.kings() == {week: "Cy"}


def make_a_regular_of_gus(crew):
    [gus] = add_players(crew.league, ["Gus"], guest=True)
    make_regular(crew.league, gus.pk)


def test_a_new_regular_is_still_one_when_a_time_zone_brings_yesterday_back(clock, crew):
    clock.move_to(datetime(2026, 3, 16, 1, tzinfo=UTC))
    make_a_regular_of_gus(crew)
    crew.play("Ash Gus", "Gus")
    crew.api.patch(crew.route(), {"time_zone": "America/Chicago"})
    assert crew.get("crown/")["heir"]["player"]["name"] == "Gus"


def test_a_former_guest_is_a_regular_in_the_week_to_which_their_first_one_moves(clock, crew):
    clock.move_to(datetime(2026, 3, 15, 12, tzinfo=UTC))
    make_a_regular_of_gus(crew)
    crew.play("Ash Gus", "Gus", at="2026-03-10T10:00Z")
    clock.shift(7 * 86400)
    change = {"week_starts_on": "saturday"}
    assert crew.api.patch(crew.route("?dry_run=true"), change).json()["crowns_moved"] == []
    crew.api.patch(crew.route(), change)
    assert crew.kings() == {"2026-03-07": "Gus"}
    assert_equals_a_rebuild(crew)


def test_a_change_starts_from_the_league_as_it_is_stored(crew):
    league = crew.league
    League.objects.update(keeps_tab=True)
    league.coins = 5
    update_league(league, {"coins": 5})
    assert (crew.league.keeps_tab, crew.league.coins) == (True, 5)
