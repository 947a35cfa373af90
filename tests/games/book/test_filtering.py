from datetime import UTC, date, datetime, timedelta

import pytest

from games.book import queries
from games.book.corrections import correct_game, void_game
from standings.manage.merge.services import merge_players
from tests.crew import Crew


@pytest.fixture(params=[0, 5000], ids=["a regular", "a visitor"])
def _either_way_of_finding_a_player(request, monkeypatch):
    monkeypatch.setattr(queries, "_GAMES_TO_SORT", request.param)


def notes(crew, **query):
    return [game["note"] for game in crew.get("games/", **query)["results"]]


@pytest.mark.usefixtures("_either_way_of_finding_a_player")
def test_a_players_games_are_those_that_they_sit_in_now(crew):
    crew.play("Ash Bo", "Bo", "2026-03-03T10:00Z", note="lost")
    crew.play("Ash Bo Cy", "Cy", "2026-03-01T10:00Z", note="won")
    crew.play("Ash Cy", "Cy", note="absent")
    voided = crew.play("Bo Cy", "Cy", "2026-03-02T10:00Z", note="voided")
    void_game(crew.league, voided.uuid)
    mistaken = crew.play("Bo Di", "Di", note="was Eve")
    correct_game(crew.league, mistaken.uuid, 1, {"players": crew.ids("Eve Di")}, crew.owner)

    assert notes(crew, player=crew.id("Bo")) == ["lost", "won"]
    assert notes(crew, player=crew.id("Bo"), voided="true") == ["lost", "voided", "won"]
    assert notes(crew, player=crew.id("Eve")) == ["was Eve"]
    assert notes(crew, player=crew.id("Flo")) == []


@pytest.mark.usefixtures("_either_way_of_finding_a_player")
def test_another_leagues_player_is_refused_and_finds_no_game(crew):
    elsewhere = Crew("Day Shift")
    elsewhere.play("Ash Bo", "Bo")
    theirs = elsewhere.id("Bo")
    reply = crew.api.get(crew.route("games/"), {"player": theirs})
    assert reply.status_code == 400
    assert reply.json() == {"player": [f"Player {theirs} is not in this league."]}
    assert queries.games_page(crew.league, None, False, player=theirs).rows == []


def test_a_merged_players_id_finds_the_games_of_the_player_that_they_became(crew):
    crew.play("Ash Bo", "Bo", note="as Bo")
    crew.play("Ash Cy", "Cy", note="as Cy")
    old_id = crew.id("Bo")
    merge_players(crew.league, old_id, crew.id("Cy"))
    assert notes(crew, player=old_id) == ["as Cy", "as Bo"]


def test_days_are_the_leagues_own_and_both_ends_are_included(db):
    crew = Crew(time_zone="America/Chicago", week_start_hour=6)
    for at in ["03-07T05:59:59", "03-07T06:00", "03-09T05:59:59.999999", "03-09T06:00"]:
        crew.play("Ash Bo", "Bo", f"2026-{at}", note=at)  # the clocks go forward on the 8th
    weekend = notes(crew, since="2026-03-07", until="2026-03-08")
    assert weekend == ["03-09T05:59:59.999999", "03-07T06:00"]
    assert notes(crew, since="2026-03-07", until="2026-03-07") == ["03-07T06:00"]
    assert notes(crew, since="2026-03-09") == ["03-09T06:00"]
    assert notes(crew, until="2026-03-06") == ["03-07T05:59:59"]
    assert len(notes(crew, since="1900-01-01", until="2999-12-31")) == 4


@pytest.mark.parametrize(
    ("zone", "hour", "change"),
    [
        ("America/Chicago", 2, "2025-03-09T08:00"),  # the hour is skipped
        ("America/Chicago", 1, "2025-11-02T07:00"),  # it comes twice
        ("Pacific/Chatham", 3, "2025-04-05T14:00"),  # the day before resumes for 15 minutes
        ("Antarctica/Troll", 2, "2025-10-26T01:00"),  # and here for an hour
        ("Pacific/Apia", 0, "2011-12-30T10:00"),  # a whole day is skipped
    ],
)
def test_around_a_clock_change_a_game_is_on_the_day_that_the_table_counts_it(
    db, zone, hour, change
):
    crew = Crew(time_zone=zone, week_start_hour=hour)
    changed = datetime.fromisoformat(change).replace(tzinfo=UTC)
    moments = [changed + timedelta(minutes=m) for m in (60, 59, 15, 14, 0, -1, -45, -46, -60, -61)]
    for moment in moments:
        crew.play("Ash Bo", "Bo", moment)
    league = crew.league
    for offset in (-1, 0, 1):
        day = date.fromisoformat(change[:10]) + timedelta(offset)
        found = queries.games_page(league, None, False, since=day, until=day).rows
        expected = [moment for moment in moments if league.calendar.day_of(moment) == day]
        assert [game.played_at for game in found] == expected


@pytest.mark.usefixtures("_either_way_of_finding_a_player")
def test_next_keeps_the_filters_and_the_size_of_the_page(crew):
    for number, day in enumerate([1, 2, 3, 3, 3, 4, 5]):
        crew.play("Ash Bo", "Bo", f"2026-03-0{day}T10:00Z", note=str(number))
        crew.play("Ash Cy", "Cy", f"2026-03-0{day}T10:00Z")
    query = f"player={crew.id('Bo')}&since=2026-03-02&until=2026-03-04&limit=2"
    pages, url = [], crew.route(f"games/?{query}")
    while url:
        page = crew.api.get(url).json()
        pages.append([game["note"] for game in page["results"]])
        url = page["next"]
    assert pages == [["5", "4"], ["3", "2"], ["1"]]


def test_a_bad_filter_is_400_and_names_its_field(crew):
    huge, ash = "9" * 30, crew.id("Ash")
    not_days = ["", "today", "2026-02-30", "2026-03-04T10:00", "0001-01-01", "9999-12-31", "%00"]
    bad = {
        "player": ["", "Bo", "0", "-1", "1.5", huge, "9" * 5000, f"{ash}&player={ash}"],
        "limit": ["", "ten", "0", "-1", "201", "2.5", huge, "1&limit=2"],
        "since": [*not_days, "2026-03-05&until=2026-03-04"],
        "until": not_days,
    }
    for field, values in bad.items():
        for value in values:
            reply = crew.api.get(crew.route(f"games/?{field}={value}"))
            assert (reply.status_code, list(reply.json())) == (400, [field]), value
    assert notes(crew, limit=1) == notes(crew, limit=200) == []
