from datetime import UTC, datetime

import pytest

from games.activity.summaries import summary_of
from games.book.corrections import correct_game
from games.models import Action
from spoofleague.leagues.roster import roster_of
from standings.manage.league_settings import update_league
from standings.manage.merge.services import merge_players
from tests.crew import Crew

pytestmark = pytest.mark.usefixtures("clock")
WINTER = {"name": "Winter", "start": "2025-12-20", "end": "2026-02-10"}


def add(crew, **fields):
    reply = crew.api.post(crew.route("seasons/"), WINTER | fields, format="json")
    assert reply.status_code == 201, reply.content
    return f"seasons/{reply.json()['id']}/"


def honours(crew, season):
    told = crew.get(season)
    return [[player["name"] for player in told[kind]] for kind in ("champions", "wooden_spoons")]


def duels(crew, *results):
    """Each result is the winner's name and then the loser's."""
    return [crew.play(pair, pair.split()[1], "2026-01-15T20:00") for pair in results]


def test_a_seasons_table_counts_its_league_days_and_no_others(db):
    crew = Crew(time_zone="America/Chicago", week_start_hour=6)
    for at in ("2025-12-20T06:00", "2026-01-15T12:00", "2026-02-11T05:59"):
        crew.play("Ash Bo", "Bo", at)
    for at in ("2025-12-20T05:59", "2026-02-11T06:00"):
        crew.play("Ash Cy", "Ash", at)
    rows = crew.get(add(crew))["standings"]["rows"]
    assert [(r["player"]["name"], r["played"], r["losses"]) for r in rows] == [
        ("Ash", 3, 0),
        ("Bo", 3, 3),
    ]


def test_a_provisional_record_is_never_champion(crew):
    duels(crew, "Ash Bo", "Ash Bo", "Ash Bo", "Bo Ash", "Cy Bo")
    assert honours(crew, add(crew)) == [["Ash"], ["Bo"]]


def test_stopping_early_is_no_escape_from_the_spoon_and_the_rule_is_the_leagues(crew):
    duels(crew, *["Ash Bo", "Bo Ash"] * 3, "Ash Bo", "Ash Cy", "Bo Cy")
    season = add(crew)  # three games qualify: Cy's two losses in three are worse than 4 in 8
    assert honours(crew, season) == [["Ash"], ["Cy"]]
    update_league(crew.league, {"crown_rule": "most_losses"})
    assert honours(crew, season) == [["Ash"], ["Bo"]]


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([], [[], []]),
        (["Ash Bo", "Cy Di"], [["Ash", "Cy"], ["Bo", "Di"]]),
        (["Ash Bo", "Bo Ash"], [["Ash", "Bo"], []]),
    ],
)
def test_equal_records_share_and_no_champion_takes_the_spoon(crew, results, expected):
    duels(crew, *results)
    assert honours(crew, add(crew)) == expected


def test_honours_wait_until_the_last_league_day_is_over(db, clock):
    crew = Crew(week_start_hour=6)
    crew.play("Ash Bo", "Bo")
    season, member = add(crew, end="2026-03-11"), crew.client_as(crew.member)
    later = add(crew, name="Spring", start="2026-03-12", end="2026-03-12")
    clock.move_to(datetime(2026, 3, 12, 5, 58, tzinfo=UTC))
    assert (crew.get(season)["stage"], crew.get(later)["stage"]) == ("running", "upcoming")
    assert honours(crew, season) == [[], []]
    assert "Leading" in member.get(crew.page(season)).text
    clock.move_to(datetime(2026, 3, 12, 6, tzinfo=UTC))
    assert (crew.get(season)["stage"], crew.get(later)["stage"]) == ("over", "running")
    assert honours(crew, season) == [["Ash"], ["Bo"]]
    assert "Champion" in member.get(crew.page(season)).text


def test_honours_follow_corrections_and_merges(crew):
    [game], season = duels(crew, "Ash Bo"), add(crew)
    assert honours(crew, season) == [["Ash"], ["Bo"]]
    correct_game(crew.league, game.uuid, 1, {"loser": crew.id("Ash")}, crew.owner)
    assert honours(crew, season) == [["Bo"], ["Ash"]]
    merge_players(crew.league, crew.id("Bo"), crew.id("Eve"))
    assert honours(crew, season) == [["Eve"], ["Ash"]]


def test_each_change_is_in_the_activity_once(crew):
    route = crew.route(add(crew))
    for _ in range(2):
        reply = crew.api.patch(route, {"name": "WINTER", "end": "2026-02-28"}, format="json")
        assert (reply.json()["name"], reply.json()["start"]) == ("WINTER", "2025-12-20")
    assert [crew.api.delete(route).status_code for _ in range(2)] == [204, 404]
    entries = crew.league.activity.filter(action=Action.SEASON, by=crew.owner).order_by("pk")
    assert [summary_of(entry, roster_of(crew.league)) for entry in entries] == [
        "Added Winter (20 Dec 2025 – 10 Feb 2026).",
        "Changed Winter (20 Dec 2025 – 10 Feb 2026) to WINTER (20 Dec 2025 – 28 Feb 2026).",
        "Removed WINTER (20 Dec 2025 – 28 Feb 2026).",
    ]


def test_bad_input_names_its_field_and_saves_nothing(crew, owner):
    add(crew, name="Summer")
    season = add(crew, name="Autumn")
    before = crew.get("seasons/")
    for bad in [
        {"name": " "},
        {"name": "x" * 41},
        {"name": "a\x07b"},
        {"name": "summer"},
        {"start": "0001-01-01"},
        {"start": "2026-02-30"},
        {"end": "9999-12-31"},
        {"end": "2025-12-19"},
    ]:
        for reply in (
            crew.api.post(crew.route("seasons/"), WINTER | bad, format="json"),
            crew.api.patch(crew.route(season), bad, format="json"),
        ):
            assert (reply.status_code, reply.json().keys()) == (400, bad.keys())
        for path in ("seasons/", season):
            page = owner.post(crew.page(path), WINTER | bad)
            assert (page.status_code, page.context["form"].errors.keys()) == (400, bad.keys())
            assert f'value="{(WINTER | bad)["start"]}"' in page.text
        assert crew.get("seasons/") == before


def test_members_see_seasons_but_only_owners_change_them(crew, member):
    season, api = add(crew), crew.api_as(crew.member)
    assert api.get(crew.route(season)).json()["name"] == "Winter"
    assert "<form" not in member.get(crew.page(season)).text
    refused = [
        api.post(crew.route("seasons/"), WINTER, format="json"),
        api.patch(crew.route(season), WINTER, format="json"),
        api.delete(crew.route(season)),
        *(member.post(crew.page(p), WINTER) for p in ("seasons/", season, f"{season}remove/")),
    ]
    assert [reply.status_code for reply in refused] == [403] * 6


def test_an_owner_adds_changes_and_removes_a_season_on_the_pages(crew, owner):
    duels(crew, "Ash Bo")
    page = owner.post(crew.page("seasons/"), WINTER).url
    assert 'value="2026-02-10"' in owner.get(page).text
    assert "Frost Cup" in owner.post(page, WINTER | {"name": "Frost Cup"}, follow=True).text
    assert "Remove <bdi>Frost Cup</bdi>?" in owner.get(f"{page}remove/").text
    assert "No seasons yet" in owner.post(f"{page}remove/", follow=True).text
    assert crew.records(period="all") == {"Ash": (1, 0), "Bo": (1, 1)}


def test_seasons_are_paged_latest_first(crew):
    for year in range(2010, 2022):
        add(crew, name=str(year), start=f"{year}-01-01")
    first = crew.get("seasons/")
    seasons = first["results"] + crew.api.get(first["next"]).json()["results"]
    assert [int(season["name"]) for season in seasons] == list(range(2021, 2009, -1))


def test_a_broken_link_to_older_seasons_is_refused(crew, member):
    assert member.get(crew.page("seasons/"), {"cursor": "soon"}).status_code == 400
    assert "cursor" in crew.api.get(crew.route("seasons/"), {"cursor": "soon"}).json()
