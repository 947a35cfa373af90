"""Cups, spoons and coins, in the hall and on their holder's pages."""

import re
from datetime import date, timedelta

import pytest

from games.book.corrections import correct_game
from games.championships.services import enter_result, start_championship
from spoofleague.leagues.roster import add_players
from standings.manage.merge.services import merge_players
from standings.seasons.queries import SeasonStandings
from standings.seasons.results import season_results
from standings.seasons.services import add_season
from standings.tallies import services as tallies
from tests.crew import Crew
from tests.markup import squeezed, words

pytestmark = pytest.mark.usefixtures("clock")


def season(crew, name, start="2026-01-01", end="2026-02-28"):
    add_season(crew.league, name, date.fromisoformat(start), date.fromisoformat(end), crew.owner)


def championship(crew, name):
    """Di wins it, at one table."""
    order = crew.ids("Di Cy Bo Ash")
    night = start_championship(crew.league, name, order)
    enter_result(crew.league, night.pk, night.read_draw().to_play[0].id, order)


def said(member, crew, path):
    return words(member.get(crew.page(path)).text)


def test_a_seasons_honours_stand_in_the_hall_and_on_their_holders_pages(crew, member):
    game = crew.play("Ash Bo", "Bo", "2026-02-03T20:00")
    season(crew, "Winter")
    season(crew, "Running", end="2026-03-31")
    season(crew, "Unplayed", end="2026-01-02")
    hall = said(member, crew, "hall/")
    assert "Cups and spoons Winter Feb 2026 Champion: Ash Wooden spoon: Bo Seasons" in hall
    ash, bo = (f"players/{crew.id(name)}/" for name in ("Ash", "Bo"))
    assert "Honours Champion Winter The year in review" in said(member, crew, ash)
    assert "Wooden spoon Winter" in said(member, crew, bo)
    correct_game(crew.league, game.uuid, 1, {"loser": crew.id("Ash")}, crew.owner)
    assert "Wooden spoon Winter" in said(member, crew, ash)


def test_the_hall_names_two_of_those_who_share_a_cup(crew, member):
    crew.play("Ash Bo Cy Di Eve", "Bo", "2026-02-03T20:00")
    season(crew, "Winter")
    assert "Champion: Ash Cy and 2 others Wooden spoon: Bo" in said(member, crew, "hall/")
    assert "Champion Winter" in said(member, crew, f"players/{crew.id('Eve')}/")


def test_championships_do_not_push_the_seasons_out_of_the_hall(crew, member):
    crew.play("Di Bo", "Bo", "2026-02-03T20:00")
    season(crew, "Winter")
    for number in range(4):
        championship(crew, f"Cup {number}")
    di = f"players/{crew.id('Di')}/"

    def listed(path):
        return re.findall(r"Cup \d|Winter", said(member, crew, path))

    assert listed("hall/") == ["Cup 3", "Cup 2", "Winter"]
    assert listed(di) == ["Cup 3", "Cup 2", "Cup 1"]
    assert "See all (5)" in said(member, crew, di)
    assert listed(f"{di}honours/") == ["Cup 3", "Cup 2", "Cup 1", "Cup 0", "Winter"]


@pytest.mark.parametrize("rule", ["loss_rate", "over_par", "most_losses"])
def test_seasons_read_together_agree_with_each_seasons_own_page(db, monkeypatch, rule):
    monkeypatch.setattr(tallies, "_MOST_IN_A_UNION", 2)
    crew, first = Crew(crown_rule=rule), date(2025, 11, 20)
    add_players(crew.league, ["Zed"], guest=True)
    for n in range(20):
        table = ["Ash", "Bo", "Zed", "Cy", "Di"][: 2 + n % 4]
        crew.play(table, table[n * n % 7 % len(table)], f"{first + timedelta(5 * n)}T20:00")
    for n in range(5):
        season(crew, f"Season {n}", f"{first + timedelta(9 * n)}", f"2026-02-{1 + 6 * n:02}")
    crew.league.refresh_from_db()
    results = season_results(crew.league)
    alone = [SeasonStandings(crew.league, result.season) for result in results]
    assert len(results) == 5
    assert [(r.champions, r.wooden_spoons) for r in results] == [(s.best, s.worst) for s in alone]


def test_a_players_coins_are_paged_and_keep_their_numbers(crew, member):
    for week in range(26):
        loser = "Ash" if week == 1 else "Bo"
        crew.play("Ash Bo", loser, f"{date(2026, 3, 2) - timedelta(weeks=week)}T20:00")
    bo = crew.page(f"players/{crew.id('Bo')}/")

    def numerals(path):
        return re.findall(r"</bdi><span>([IVX]+)<", squeezed(member.get(path)))

    assert numerals(bo) == ["XXV", "XXIV", "XXIII"]
    assert len(numerals(f"{bo}honours/")) == 24
    [older] = re.findall(r'rel="next" href="(.*?)"', squeezed(member.get(f"{bo}honours/")))
    assert numerals(f"{bo}honours/{older}") == ["I"]
    assert member.get(f"{bo}honours/", {"cursor": "soon"}).status_code == 400


def test_a_merged_players_honours_lead_to_whom_they_became(crew, member):
    old, new = crew.ids("Flo Bo")
    merge_players(crew.league, old, new)
    reply = member.get(crew.page(f"players/{old}/honours/"))
    assert reply.url == crew.page(f"players/{new}/honours/")
