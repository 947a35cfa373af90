"""Guests play in full, and take no rank and no crown. The clock says Wednesday 11 March 2026."""

from datetime import date, timedelta

import pytest

from games.book.drafts import GameDraft
from games.book.services import record_game
from spoofleague.leagues.roster import add_players
from standings.crowns.overrides import name_king
from standings.tallies import recounts
from tests.crew import Crew
from tests.markup import words
from tests.standings.derived import assert_equals_a_rebuild
from tests.standings.exports.archive.conftest import exported, restored

LAST_WEEK, THEN = "2026-03-02", "2026-03-04T20:00Z"


@pytest.fixture
def crew(clock, db):
    crew = Crew(players=["Ash", "Bo", "Cy"])
    add_players(crew.league, ["Zed"], guest=True)
    return crew


def zed_loses_most(crew, at=None):
    for loser in ["Zed", "Zed", "Bo"]:
        crew.play("Ash Bo Zed", loser=loser, at=at)


def patch(crew, player, api=None, query="", **changes):
    return (api or crew.api).patch(
        crew.route(f"players/{crew.id(player)}/{query}"), changes, "json"
    )


def guests(crew, **query):
    return [row["player"]["name"] for row in crew.get("standings/", **query)["guests"]]


def heir(crew):
    crown = crew.get("crown/")["heir"]
    return crown and crown["player"]["name"]


def test_a_guest_is_listed_apart_with_figures_and_no_rank(crew, member):
    zed_loses_most(crew)
    table = crew.get("standings/")
    assert crew.records() == {"Ash": (3, 0), "Bo": (3, 1)}
    assert table["guests"] == [
        {
            "player": {"id": crew.id("Zed"), "name": "Zed"},
            "played": 3,
            "wins": 1,
            "losses": 2,
            "win_rate": pytest.approx(1 / 3),
            "par": 1,
            "over_par": 1,
        }
    ]
    assert heir(crew) == "Bo"
    assert "Guests Zed 1–2 33%" in words(member.get(crew.page("table/")).text)
    assert "Zed guest 1–2" in words(member.get(f"/board/{crew.league.board_code}/").text)


def test_a_busy_guest_does_not_set_the_games_needed(crew):
    for regular in ["Ash", "Bo", "Cy"] * 2:
        crew.play([regular, "Zed"], loser="Zed")
    crew.play("Ash Zed", loser="Zed")
    assert not any(row["provisional"] for row in crew.get("standings/")["rows"])


def test_a_week_in_which_only_guests_lost_crowns_nobody(crew, member):
    crew.play("Ash Bo", loser="Ash", at="2026-02-25T20:00Z")
    crew.play("Ash Bo Zed", loser="Zed", at=THEN)
    crew.play("Ash Bo Zed", loser="Zed")
    assert (crew.kings(), heir(crew)) == ({"2026-02-23": "Ash"}, None)
    assert "Only guests lost" in member.get(crew.page(f"kings/{LAST_WEEK}/")).text
    race = crew.get(f"players/{crew.id('Cy')}/race/")
    assert race["losses_from_crown"] == 1


def test_every_page_copes_when_only_guests_have_played(crew, owner):
    add_players(crew.league, ["Yan"], guest=True)
    game = crew.play("Yan Zed", loser="Zed")
    season = crew.league.seasons.create(name="Spring", start="2026-03-01", end="2026-03-31")
    pages = ["", "table/", "kings/2026-03-09/", f"players/{crew.id('Zed')}/"]
    pages += [f"games/{game.uuid}/logged/", f"seasons/{season.pk}/", "kings/"]
    for page in pages:
        reply = owner.get(crew.page(page))
        assert reply.status_code == 200, page
        assert "No games" not in reply.text, page


def test_a_guest_has_no_race(crew):
    zed_loses_most(crew)
    assert crew.get(f"players/{crew.id('Zed')}/race/") == {
        "heir": False,
        "table": [{"id": crew.id(name), "name": name} for name in ("Ash", "Bo", "Zed")],
        "wins_to_escape": None,
        "loser": None,
        "passes_to": None,
        "losses_from_crown": None,
    }
    crew.league.members.filter(pk=crew.member.pk).update(player=crew.id("Zed"))
    assert "You're a guest" in words(crew.client_as(crew.member).get(crew.page()).text)


def test_a_guest_takes_no_honours_and_no_place_in_the_hall(crew):
    add_players(crew.league, ["Yan"], guest=True)
    zed_loses_most(crew, THEN)
    for _ in range(4):
        crew.play("Yan Zed", loser="Zed", at=THEN)
    season = {"name": "Winter", "start": "2026-01-01", "end": "2026-03-08"}
    season = crew.api.post(crew.route("seasons/"), season, "json").json()
    assert [p["name"] for p in season["champions"] + season["wooden_spoons"]] == ["Ash", "Bo"]
    hall = crew.get("hall/")
    assert hall["worst_weeks"] == []
    assert [each["player"]["name"] for each in hall["never_crowned"]] == ["Ash", "Cy"]
    place = crew.get(f"players/{crew.id('Zed')}/record/")["periods"]["all"]
    assert (place["standing"], place["as_guest"]["losses"]) == (None, 6)


@pytest.mark.parametrize("rule", ["loss_rate", "over_par", "most_losses"])
def test_the_wooden_spoon_goes_to_nobody_who_is_unbeaten(crew, rule):
    crew.api.patch(crew.route(), {"crown_rule": rule}, "json")
    for table in ["Ash Zed"] * 4 + ["Bo Zed"]:
        crew.play(table, loser="Zed", at=THEN)
    season = {"name": "Winter", "start": "2026-01-01", "end": "2026-03-08"}
    season = crew.api.post(crew.route("seasons/"), season, "json").json()
    assert ([p["name"] for p in season["champions"]], season["wooden_spoons"]) == (["Ash"], [])

    for loser in ["Cy", "Zed", "Zed", "Zed"]:  # further under par than Bo, but beaten
        crew.play("Cy Zed", loser=loser, at=THEN)
    assert [p["name"] for p in crew.get(f"seasons/{season['id']}/")["wooden_spoons"]] == ["Cy"]


def test_a_guest_cannot_be_named_king(crew):
    choice = {"player": crew.id("Zed"), "reason": "For a laugh"}
    reply = crew.api.put(crew.route(f"crowns/{LAST_WEEK}/"), choice, "json")
    assert reply.status_code == 400
    assert "Zed is a guest, and a guest is never king." in reply.text


def test_weeks_as_a_guest_stay_out_of_the_hall_of_a_new_regular(crew):
    zed_loses_most(crew, THEN)
    crew.api.patch(crew.route(f"players/{crew.id('Zed')}/"), {"guest": False}, "json")
    assert crew.get(f"players/{crew.id('Zed')}/")["guest"] is False
    assert crew.get("hall/")["worst_weeks"] == []


def test_a_new_regular_counts_from_the_running_week(crew, clock):
    zed_loses_most(crew, THEN)
    zed_loses_most(crew)
    assert patch(crew, "Zed", guest=False).json()["guest"] is False
    assert (crew.kings(), heir(crew)) == ({LAST_WEEK: "Bo"}, "Zed")
    assert (guests(crew, date=LAST_WEEK), guests(crew, period="month")) == (["Zed"], [])

    crew.play("Ash Zed", loser="Zed", at=THEN)  # a late game decides that week again
    clock.shift(timedelta(days=7))
    assert crew.kings() == {"2026-03-09": "Zed", LAST_WEEK: "Bo"}
    assert_equals_a_rebuild(crew)
    copy = restored(exported(crew))
    assert (copy.kings(), guests(copy, date=LAST_WEEK)) == (crew.kings(), ["Zed"])


def test_making_a_regular_a_guest_is_previewed_and_can_be_taken_back(crew):
    crew.play("Ash Bo Cy", loser="Ash", at=THEN)
    crew.play("Ash Bo Cy", loser="Bo", at="2026-03-04T21:00Z")
    preview = patch(crew, "Bo", query="?dry_run=true", guest=True).json()
    moves = [(m["week"], m["before"]["name"], m["after"]["name"]) for m in preview["crowns_moved"]]
    assert moves == [(LAST_WEEK, "Bo", "Ash")]
    assert crew.kings() == {LAST_WEEK: "Bo"}

    assert patch(crew, "Bo", guest=True).json()["guest"] is True
    assert crew.kings() == {LAST_WEEK: "Ash"}
    patch(crew, "Bo", guest=False)
    assert crew.kings() == {LAST_WEEK: "Ash"}
    patch(crew, "Bo", never_a_guest=True)
    assert crew.kings() == {LAST_WEEK: "Bo"}
    assert [entry["summary"] for entry in crew.get("activity/")["results"][:3]] == [
        "Made Bo a regular, in past weeks too.",
        "Made Bo a regular.",
        "Made Bo a guest.",
    ]


def test_the_pages_preview_each_change_and_a_second_tap_does_nothing(crew, owner):
    zed_loses_most(crew, THEN)
    name_king(crew.league, date(2026, 2, 23), crew.id("Bo"), "Spoof-off", None)
    guest, regular = (crew.page(f"players/{crew.id('Bo')}/{to}/") for to in ("guest", "regular"))
    preview = words(owner.get(guest).text)
    assert "2 crowns would change" in preview
    assert "That choice will be taken back" in preview
    for _ in range(2):
        assert "Bo is a guest." in owner.post(guest, follow=True).text
    assert crew.kings() == {}
    assert owner.get(guest).status_code == 302  # Back

    assert "1 crown would change" in owner.get(regular + "?past_weeks").text
    for _ in range(2):
        assert "Bo is a regular." in owner.post(regular, follow=True).text
    assert crew.kings() == {}
    assert owner.get(regular).status_code == 302  # Back
    owner.post(regular, {"never_a_guest": "1"})
    assert crew.kings() == {LAST_WEEK: "Bo"}
    assert crew.league.activity.filter(action="guest").count() == 3


def test_any_member_adds_a_guest_and_only_an_owner_changes_one(crew):
    api = crew.api_as(crew.member)
    added = api.post(crew.route("players/"), {"name": "Yan", "guest": True}, "json")
    assert (added.status_code, added.json()["guest"]) == (201, True)
    crew.league.members.filter(pk=crew.member.pk).update(player=crew.id("Bo"))
    assert patch(crew, "Bo", api, guest=True, name="Bob").status_code == 403
    assert patch(crew, "Bo", api, guest=False, carried=None, name="Bob").status_code == 200


@pytest.mark.parametrize(
    ("query", "changes", "field"),
    [
        ("", {"guest": True, "never_a_guest": True}, "never_a_guest"),
        ("", {"guest": True, "name": "Ash"}, "name"),
        ("", {"guest": "perhaps"}, "guest"),
        ("?dry_run=true", {"guest": True, "name": "Bob"}, "dry_run"),
    ],
)
def test_a_bad_change_saves_none_of_it(crew, query, changes, field):
    before = crew.get("players/")
    reply = crew.api.patch(crew.route(f"players/{crew.id('Bo')}/{query}"), changes, "json")
    assert (reply.status_code, field in reply.text) == (400, True)
    assert crew.get("players/") == before


def test_a_change_whose_recount_is_refused_saves_none_of_it(crew, monkeypatch):
    store = recounts.Recount.store

    def overtaken(recount):
        store(recount)
        if recount.league is not rival:
            recounts.rebuild_standings(rival)

    zed_loses_most(crew, THEN)
    rival, before = crew.league, (crew.get("players/"), crew.get("activity/"))
    changes = {"guest": True, "name": "Bob", "carried": {"wins": 1, "losses": 2}}
    with monkeypatch.context() as patched:
        patched.setattr(recounts.Recount, "store", overtaken)
        assert patch(crew, "Bo", **changes).status_code == 409
    assert (crew.get("players/"), crew.get("activity/")) == before

    assert changes.items() <= patch(crew, "Bo", **changes).json().items()
    assert crew.kings() == {}
    assert_equals_a_rebuild(crew)


def test_the_rest_of_a_change_is_saved_when_there_is_nothing_to_correct(crew):
    assert patch(crew, "Bo", never_a_guest=True, name="Bob").json()["name"] == "Bob"


@pytest.mark.parametrize(("gone", "kept"), [("Zed", "Cy"), ("Cy", "Zed")])
def test_a_guest_merged_with_a_regular_is_a_regular(crew, gone, kept):
    zed_loses_most(crew, THEN)
    merge = crew.api.post(crew.route(f"players/{crew.id(gone)}/merge/"), {"into": crew.id(kept)})
    assert merge.json()["guest"] is False
    assert crew.kings() == {LAST_WEEK: kept}


def test_a_guest_who_arrives_during_a_recount_is_not_crowned(crew, monkeypatch):
    forecast = recounts.forecast

    def late(league):
        [yan] = add_players(crew.league, ["Yan"], guest=True)
        draft = GameDraft(players=[crew.id("Ash"), yan.pk], loser=yan.pk, played_at=then)
        record_game(crew.league, draft, crew.owner)
        return forecast(league)  # with the players that it knew before

    then = crew.play("Ash Bo Cy", loser="Bo", at=THEN).played_at
    monkeypatch.setattr(recounts, "forecast", late)
    recounts.rebuild_standings(crew.league)
    assert crew.kings() == {LAST_WEEK: "Bo"}
