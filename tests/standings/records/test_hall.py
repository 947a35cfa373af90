import re
from datetime import date, timedelta

import pytest

from games.book.corrections import void_game
from games.players.services import update_player
from standings.crowns.overrides import name_king
from standings.manage.merge.services import merge_players
from standings.records import api
from standings.records.hall import Hall
from tests.crew import Crew
from tests.markup import squeezed, words

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def games(crew):
    """Bo takes the weeks of 22 December and 12 January, Cy 26 January, and Bo 2 March."""
    return [
        crew.play("Ash Bo", "Bo", "2025-12-23T20:00"),
        crew.play("Ash Bo Cy", "Bo", "2026-01-13T20:00"),
        *(crew.play("Ash Cy", "Cy", f"2026-01-{day}T20:00") for day in (27, 28, 29)),
        crew.play("Ash Bo Cy Di", "Bo", "2026-03-03T20:00"),
        *(crew.play("Ash Di", "Di") for _ in range(4)),  # this week is not over
    ]


def reigns(crew, **query):
    return [
        (r["player"]["name"], r["start"], r["end"], r["weeks"], r["crowns"], r["reigning"])
        for r in crew.get("hall/reigns/", **query)["results"]
    ]


def names(entries):
    return [entry["player"]["name"] for entry in entries]


def test_a_reign_lasts_through_weeks_with_no_games(crew, games):
    assert reigns(crew) == [
        ("Bo", "2026-03-09", "2026-03-15", 1, 1, True),
        ("Cy", "2026-02-02", "2026-03-08", 5, 1, False),
        ("Bo", "2025-12-29", "2026-02-01", 5, 2, False),
    ]
    assert [reign[0] for reign in reigns(crew, player=crew.id("Cy"))] == ["Cy"]


def test_the_hall_has_its_four_records(crew, games):
    update_player(crew.league, crew.id("Flo"), {"archived": True}, crew.owner)
    hall = crew.get("hall/")
    kings = [(k["player"]["name"], k["crowns"], k["weeks"]) for k in hall["kings"]]
    assert kings == [("Bo", 3, 6), ("Cy", 1, 5)]
    assert names(hall["longest_reigns"]) == ["Bo", "Cy", "Bo"]
    assert [(w["week"], w["record"]["over_par"]) for w in hall["worst_weeks"]] == [
        ("2026-01-26", 1.5),
        ("2026-03-02", 0.75),
        ("2026-01-12", pytest.approx(2 / 3)),
    ]
    never = [(c["player"]["name"], c["played"]) for c in hall["never_crowned"]]
    assert never == [("Ash", 10), ("Di", 5), ("Eve", 0)]


def worst_weeks(crew):
    weeks = crew.get("hall/")["worst_weeks"]
    return [(w["player"]["name"], w["week"], w["record"]["over_par"]) for w in weeks]


def test_the_worst_week_ever_need_not_have_earned_a_crown(crew, member):
    for game in range(12):
        crew.play("Ash Bo Cy Di", "Bo" if game < 7 else "Ash", f"2026-03-0{2 + game % 7}T20:00")
    for _ in range(3):
        crew.play("Eve Flo", "Eve", "2026-03-03T21:00")
    assert crew.kings() == {"2026-03-02": "Eve"}
    assert worst_weeks(crew) == [
        ("Bo", "2026-03-02", 4),
        ("Ash", "2026-03-02", 2),
        ("Eve", "2026-03-02", 1.5),
    ]
    assert "Worst week ever Bo Lost 7 of 12" in words(member.get(crew.page("hall/")).text)


def test_worst_weeks_follow_the_leagues_calendar_and_a_late_game(db):
    crew = Crew(week_starts_on="friday", week_start_hour=6)
    for at in ("02-27T05:59", "02-27T06:00", "03-06T05:59", "03-06T06:00"):
        crew.play("Ash Bo", "Bo", f"2026-{at}")
    assert worst_weeks(crew) == [("Bo", "2026-02-27", 1), ("Bo", "2026-02-20", 0.5)]
    crew.play("Ash Bo", "Bo", "2026-02-20T06:00")
    assert worst_weeks(crew) == [("Bo", "2026-02-20", 1), ("Bo", "2026-02-27", 1)]


def test_of_equal_weeks_the_worse_has_more_losses_and_then_fewer_wins(crew):
    weeks = {"02-03": [("Ash Bo Cy Di", "Bo"), ("Ash Bo Cy Di", "Ash")]}
    weeks |= {"02-10": [("Ash Eve", "Eve")], "02-17": [("Cy Flo", who) for who in ("Flo", "Cy")]}
    weeks["02-17"].append(("Cy Flo", "Flo"))
    for day, played in weeks.items():
        for table, loser in played:
            crew.play(table, loser, f"2026-{day}T20:00")
    assert [(name, over) for name, _, over in worst_weeks(crew)] == [
        ("Flo", 0.5),
        ("Eve", 0.5),
        ("Ash", 0.5),
    ]


def test_the_hall_is_never_overdue(crew, games, clock):
    clock.shift(timedelta(weeks=3))
    assert reigns(crew)[0] == ("Di", "2026-03-16", "2026-04-05", 3, 1, True)


def test_voiding_a_weeks_games_joins_the_reigns_on_either_side(crew, games):
    for game in games[2:5]:
        void_game(crew.league, game.uuid)
    assert reigns(crew) == [("Bo", "2025-12-29", "2026-03-15", 11, 3, True)]
    assert "Cy" in names(crew.get("hall/")["never_crowned"])


def test_a_merge_moves_crowns_and_worst_weeks(crew, games):
    merge_players(crew.league, crew.id("Cy"), crew.id("Eve"))
    hall = crew.get("hall/")
    assert names(hall["kings"]) == ["Bo", "Eve"]
    assert names(hall["worst_weeks"])[0] == "Eve"
    assert names(hall["never_crowned"]) == ["Ash", "Di", "Flo"]


def test_a_named_king_wears_the_crown_but_the_bad_week_stays_with_who_had_it(crew, games):
    name_king(crew.league, date(2026, 1, 26), crew.id("Ash"), "Lost the spoof-off", crew.owner)
    name_king(crew.league, date(2026, 3, 9), crew.id("Eve"), "Only the heir so far", crew.owner)
    hall = crew.get("hall/")
    assert names(hall["kings"]) == ["Bo", "Ash"]
    assert names(hall["worst_weeks"])[0] == "Cy"


def test_reigns_are_paged(crew, games, monkeypatch):
    monkeypatch.setattr(api, "PAGE_SIZE", 2)
    first = crew.get("hall/reigns/")
    rest = crew.api.get(first["next"]).json()
    assert names(first["results"]) == ["Bo", "Cy"]
    assert ([reign["week"] for reign in rest["results"]], rest["next"]) == (["2025-12-22"], None)


def test_a_bad_query_names_its_field(crew):
    for query in [{"cursor": "soon"}, {"player": "Bo"}, {"player": 10**30}]:
        reply = crew.api.get(crew.route("hall/reigns/"), query)
        assert (reply.status_code, reply.json().keys()) == (400, query.keys())


def test_the_hall_says_in_words_what_each_coin_shows(crew, games, member):
    page = member.get(crew.page("hall/")).text
    assert page.count('class="king-coin"') == 4
    said = words(re.sub("<svg.*?</svg>", "", page, flags=re.DOTALL))
    assert "4 crowns · 2 kings Spoof King Bo III Lost 1 of 1, the worst record." in said
    assert "Cy I Lost 3 of 3 26 Jan 2026 Bo II Lost 1 of 1 12 Jan 2026 Bo I" in said
    assert "Longest time as king Bo 5 weeks" in said
    assert "Most games with no crown Ash 10 logged games" in said


def test_piles_are_drawn_to_scale_once_one_is_too_tall(crew):
    def piles_after(weeks, loser):
        for week in weeks:
            crew.play("Ash Bo", loser, f"{date(2026, 3, 2) - timedelta(weeks=week)}T20:00")
        crew.league.refresh_from_db()
        return [len(coins) for _, coins in Hall(crew.league).piles]

    assert piles_after(range(3), "Ash") == [3]
    assert piles_after(range(3, 23), "Bo") == [10, 2]


def test_every_past_king_is_in_the_hall_at_either_address(crew, member):
    mondays = [date(2026, 3, 2) - timedelta(weeks=n) for n in range(32)]
    for monday in mondays:
        crew.play("Ash Bo", "Bo", f"{monday}T20:00")
    for address in ("hall/", "kings/"):
        pages, query = [], ""
        while query is not None:
            pages.append(squeezed(member.get(crew.page(address + query))))
            older = re.search(r'rel="next" href="(.*?)"', pages[-1])
            query = older and older[1]
        listed = [re.findall(r'kings/([-\d]+)/"><svg', page) for page in pages]
        assert [len(weeks) for weeks in listed] == [7, 24, 1]
        assert [week for weeks in listed for week in weeks] == [str(monday) for monday in mondays]
        assert "Worst week ever" in pages[0]
        assert member.get(crew.page(address), {"cursor": "soon"}).status_code == 400
        assert "no older kings" in member.get(crew.page(address), {"cursor": "1990-01-01_1"}).text


def test_a_coin_leads_to_the_week_that_minted_it(crew, games, member):
    bo = f"players/{crew.id('Bo')}/"
    for path in ("hall/", "hall/?year=2026", bo, f"{bo}honours/"):
        page = squeezed(member.get(crew.page(path)))
        coins = re.findall(r'href="([^"]*/kings/[-\d]+/)"><svg.*?id="over-([-\d]+)"', page)
        assert len(coins) >= 3
        assert [link for link, _ in coins] == [crew.page(f"kings/{week}/") for _, week in coins]
