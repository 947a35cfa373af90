"""Totals from a whiteboard count in all time, and nowhere else."""

import io

import openpyxl
import pytest

from spoofleague.leagues.roster import add_players
from tests.markup import words
from tests.standings.exports.archive.conftest import exported, restored

pytestmark = pytest.mark.usefixtures("clock")


def carry(crew, name, carried, api=None):
    route = crew.route(f"players/{crew.id(name)}/")
    return (api or crew.api).patch(route, {"carried": carried}, "json")


def test_totals_move_the_all_time_table_and_nothing_else(crew, member):
    crew.play("Ash Bo", loser="Bo", at="2026-03-04T20:00Z")
    crew.play("Ash Bo", loser="Bo")
    record = f"players/{crew.id('Ash')}/record/"

    def the_rest():
        tables = [crew.get("standings/", period=kind) for kind in ("week", "month", "year")]
        return tables, crew.get("crown/"), crew.get("hall/"), crew.get(record) | {"periods": None}

    before = the_rest()
    assert carry(crew, "Ash", {"wins": 7, "losses": 5}).json()["carried"]["losses"] == 5
    carry(crew, "Di", {"wins": 3, "losses": 3})
    assert the_rest() == before

    rows = crew.get("standings/", period="all")["rows"]
    assert [(r["player"]["name"], r["wins"], r["losses"], r["over_par"]) for r in rows] == [
        ("Ash", 9, 5, -1),
        ("Di", 3, 3, 0),
        ("Bo", 0, 2, 1),
    ]
    assert [row["games_needed"] for row in rows] == [0, 0, 3]
    page = words(member.get(crew.page("table/?period=all")).text)
    assert "Ash 7–5 carried over 9–5" in page
    assert "carried" not in member.get(crew.page("table/")).text
    assert "includes 3–3 carried over" in words(
        member.get(crew.page(f"players/{crew.id('Di')}/")).text
    )


def test_what_goes_by_logged_games_says_so_and_counts_no_others(crew, member):
    for at in ("2026-03-04T20:00Z", None):
        crew.play("Ash Bo", loser="Bo", at=at)
    for name in ("Ash", "Di"):
        carry(crew, name, {"wins": 7, "losses": 50})
    page = words(member.get(crew.page(f"players/{crew.id('Ash')}/")).text)
    assert "The rest of this page counts only logged games." in page
    assert "Chance alone would give a record at least this good about 25 times in 100." in page
    assert "Worst run" not in page
    hall = words(member.get(crew.page("hall/")).text)
    assert "Most games with no crown Ash 2 logged games" in hall


def test_totals_are_corrected_and_removed_with_a_line_each(crew):
    for carried in [{"wins": 7, "losses": 5}] * 2 + [{"wins": 8, "losses": 5}, None]:
        assert carry(crew, "Ash", carried).json()["carried"] == carried
    assert [entry["summary"] for entry in crew.get("activity/")["results"]] == [
        "Ash: 8–5 → 0–0.",
        "Ash: 7–5 → 8–5.",
        "Ash: 7–5.",
    ]
    assert crew.records(period="all") == {}


def test_bad_totals_are_refused_and_add_no_player(crew):
    for carried in [
        {"wins": -1, "losses": 0},
        {"wins": 10**30, "losses": 0},
        {"wins": 1},
        {},
        "7-5",
        [7, 5],
    ]:
        added = crew.api.post(crew.route("players/"), {"name": "Zed", "carried": carried}, "json")
        for reply in (added, carry(crew, "Ash", carried)):
            assert (reply.status_code, "carried" in reply.text) == (400, True)
        assert [p["carried"] for p in crew.get("players/")["results"]] == [None] * 6


def test_only_an_owner_gives_totals(crew):
    crew.league.members.filter(pk=crew.member.pk).update(player=crew.id("Bo"))
    api, totals = crew.api_as(crew.member), {"wins": 99, "losses": 0}
    assert carry(crew, "Bo", totals, api).status_code == 403
    new = {"name": "Zed", "carried": totals}
    assert api.post(crew.route("players/"), new, "json").status_code == 403
    assert crew.records(period="all") == {}
    assert crew.api.post(crew.route("players/"), new, "json").json()["carried"] == totals


def test_a_merge_adds_totals_up_and_an_export_takes_them_along(crew):
    add_players(crew.league, ["Zed"], guest=True)
    for name, wins in [("Ash", 1_000_000), ("Bo", 8), ("Zed", 1)]:
        carry(crew, name, {"wins": wins, "losses": 2})
    crew.api.post(crew.route(f"players/{crew.id('Bo')}/merge/"), {"into": crew.id("Ash")})

    archive = exported(crew)
    copy = restored(archive)
    for league in (crew, copy):
        assert league.records(period="all") == {"Ash": (1_000_012, 4)}
        assert league.get("standings/", period="all")["guests"][0]["played"] == 3
        assert league.get("activity/")["results"][2]["summary"] == "Bo: 8–2."


def test_the_workbook_says_who_is_a_guest_and_what_is_carried(crew):
    add_players(crew.league, ["Zed"], guest=True)
    crew.play("Ash Zed", loser="Zed")
    carry(crew, "Ash", {"wins": 7, "losses": 5})
    file = io.BytesIO(b"".join(crew.api.get(crew.route("export.xlsx")).streaming_content))
    rows = openpyxl.load_workbook(file)["Table"].values
    assert [(*row[:3], *row[-3:]) for row in rows] == [
        ("Rank", "Player", "Played", "Guest", "Carried wins", "Carried losses"),
        (1, "Ash", 13, None, 7, 5),
        (None, "Zed", 1, "yes", None, None),
    ]


def test_a_new_league_offers_the_whiteboard_to_its_owner_alone(crew, owner, member):
    assert "Copy your whiteboard" in owner.get(crew.page()).text
    assert "Copy your whiteboard" not in member.get(crew.page()).text
    carry(crew, "Ash", {"wins": 7, "losses": 5})
    home = owner.get(crew.page()).text
    assert ("Copy your whiteboard" in home, "All-time leaderboard" in home) == (False, True)
