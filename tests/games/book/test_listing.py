"""The games page, and the games on a week's page."""

import html
import re

import pytest

from standings.manage.merge.services import merge_players
from tests.crew import Crew
from tests.markup import squeezed


@pytest.fixture
def crew(clock, db):
    return Crew(time_zone="Asia/Tokyo", week_start_hour=6)


def outline(reply):
    """Each day's heading, and each game's time."""
    return re.findall(r'/days/([\d-]+)/"|<small> ?([\w :]+?) ?· with', squeezed(reply))


def follow(client, reply, label):
    href = html.unescape(re.search(rf'href="([^"#]*)[^>]*> ?{label}', squeezed(reply))[1])
    return client.get(href if href.startswith("/") else reply.request["PATH_INFO"] + href)


def test_games_stand_under_their_league_day(crew, member):
    for at in ("04T22:00", "05T05:59", "05T06:00"):
        crew.play("Ash Bo", "Bo", at=f"2026-03-{at}+09:00")
    page = member.get(crew.page("games/"))
    listed = ["".join(each) for each in outline(page)]
    assert listed == ["2026-03-05", "06:00", "2026-03-04", "Thu 05:59", "22:00"]
    assert "A game before 06:00 counts for the day before" in page.text


def test_paging_keeps_to_one_players_games(crew, member):
    crew.play("Cy Di", "Di", at="2026-03-01T12:00Z")
    for minute in range(26):
        crew.play("Ash Bo", "Bo" if minute else "Ash", at=f"2026-03-04T12:{minute:02}Z")
    first = member.get(crew.page("games/"), {"player": crew.id("Bo")})
    older = follow(member, first, "Older")
    assert (first.text.count(">Lost<"), first.text.count(">Won<")) == (25, 0)
    assert outline(older) == [("2026-03-04", ""), ("", "21:00")]
    assert ">Won<" in older.text
    assert follow(member, older, "Newest").context["narrowed_to"].name == "Bo"


def test_an_empty_filter_is_everybody_and_a_merged_player_is_who_they_became(crew, member):
    crew.play("Ash Bo", "Bo")
    was = crew.id("Flo")
    assert "No games yet" in member.get(crew.page("games/"), {"player": was}).text
    merge_players(crew.league, was, crew.id("Bo"))
    for asked in ("", was):
        assert len(outline(member.get(crew.page("games/"), {"player": asked}))) == 2


def test_a_bad_player_gets_a_clear_message(crew, member):
    for asked in ("Bo", "-1", "0", "²", "9" * 5000, Crew("Day Shift").id("Bo")):
        reply = member.get(crew.page("games/"), {"player": asked})
        assert reply.status_code == 400
        assert "That player is not in this league" in reply.text


def test_a_weeks_page_lists_its_games_and_no_others(crew, member):
    for at in ("02T05:59", "02T06:00", "09T05:59", "09T06:00"):
        crew.play("Ash Bo", "Bo", at=f"2026-03-{at}+09:00")
    listed = ["".join(each) for each in outline(member.get(crew.page("kings/2026-03-04/")))]
    assert listed == ["2026-03-08", "Mon 05:59", "2026-03-02", "06:00"]
    running = squeezed(member.get(crew.page("kings/2026-03-09/")))
    assert "Next king" in running
    assert "The week ends on Mon 16 Mar, 06:00" in running
