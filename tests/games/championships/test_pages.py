import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from spoofleague.leagues.roster import add_players, roster_of
from standings.join.services import claim_name
from standings.management.commands.demo import make_demo_league
from tests.database import everything_stored
from tests.games.championships.nights import TWELVE, Night
from tests.markup import hidden_fields, squeezed, words


def said(reply):
    return words(reply.text)


@pytest.fixture
def home_of(crew, member):
    def read(player):
        claim_name(crew.member, player)
        return said(member.get(crew.page()))

    return read


@pytest.fixture
def start(crew, owner):
    def post(**changes):
        form = {"name": "The Cup", "entrants": crew.ids("Ash Bo"), "table_size": 4, "guests": "on"}
        return owner.post(crew.page("championships/new/"), form | changes)

    return post


def test_new_names_join_as_guests_and_the_same_form_again_starts_nothing_more(crew, start):
    first, again = start(newcomers="cy, Nia\nOz"), start(newcomers="cy, Nia\nOz")
    [started] = crew.get("championships/")["results"]
    assert first.url == again.url == crew.page(f"championships/{started['id']}/")
    assert started["entrants"] == crew.ids("Ash Bo Cy Nia Oz")
    assert roster_of(crew.league).guests == set(crew.ids("Nia Oz"))
    assert "The Cup is already running" in said(start(newcomers="Cy, Di"))


def test_a_name_with_a_comma_is_one_player_if_the_league_has_it_and_is_never_added(
    crew, owner, start
):
    add_players(crew.league, ["Zed, Yan", "Lee, Jo"])
    page = start(newcomers="zed, yan, Cy").url + "entrants/"
    assert "Lee, Jo is in." in said(owner.post(page, {"newcomer": "lee, jo"}, follow=True))
    assert "no comma or semicolon" in said(owner.post(page, {"newcomer": "Nia, Oz"}))
    [started] = crew.get("championships/")["results"]
    assert started["entrants"] == crew.ids(["Ash", "Bo", "Cy", "Zed, Yan", "Lee, Jo"])


def test_a_refused_start_keeps_what_was_typed_and_adds_no_name(crew, start):
    before = everything_stored()
    for newcomers, cause in [
        ("Nia", "4 to 120 players, not 3"),
        ("Nia, Oz, ash", "Ash is in the list twice"),
        ("Nia, Oz, NIA", "NIA is in the list twice"),
        (",".join(map(str, range(5000))), "not 5,002"),
    ]:
        reply = start(newcomers=newcomers)
        assert reply.status_code == 400
        assert cause in said(reply)
        assert newcomers in reply.text
        assert f'value="{crew.id("Bo")}" checked' in squeezed(reply)
    preview = start(newcomers="Nia, Oz, Pat", preview="")
    assert 'role="status">5 players: 2 tables, then the final' in squeezed(preview)
    assert everything_stored() == before


def test_the_home_tells_each_entrant_where_they_are(crew, member, night, home_of):
    assert "Pick your name to see your table" in said(member.get(crew.page()))
    first, second = night.tables()
    a, b, c, d, e, f = first["players"]
    names = night.names([b, c, d, e, f])
    others = f"{', '.join(names[:-1])} and {names[-1]}"
    home = home_of(a)
    assert f"Round 1, table 1, with {others}. The first 3 out go through." in home
    assert home.index("The Cup") < home.index("No king yet")

    night.play(first)
    assert "You are through. Waiting for 1 table to finish." in home_of(a)
    assert "You are out of the championship. You reached round 1." in home_of(d)
    assert "You were stuck. When this round ends, you play for the wooden spoon." in home_of(f)
    assert "You can join until the first round is over. Join a table" in home_of(crew.id("Max"))
    night.withdraw(b)
    assert "You withdrew. You can still come back. Come back" in home_of(b)
    assert "You are through." in home_of(d)

    night.play(second)
    assert "The final, with" in home_of(a)
    assert "You are not in this one. The first round is over" in home_of(crew.id("Max"))
    assert "Come back" not in home_of(b)
    assert "The wooden spoon table, with" in home_of(f)
    over = night.play_out().now
    assert "You are the champion!" in home_of(over["champion"])
    assert "The wooden spoon is yours." in home_of(over["wooden_spoon"])


def test_a_champion_leads_the_home_and_the_board_for_the_rest_of_the_night(clock, crew, member):
    def shown():
        board = Client().get(f"/board/{crew.league.board_code}/")
        return {"The Cup" in said(page) for page in (member.get(crew.page()), board)}

    assert shown() == {False}
    night = Night(crew, TWELVE)
    clock.shift(timedelta(hours=23))
    assert shown() == {True}
    clock.shift(timedelta(days=2))
    assert shown() == {True, False}
    assert "The Cup" in said(member.get(crew.page()))
    night.play_out()
    assert shown() == {True}
    clock.shift(timedelta(hours=6, minutes=1))
    assert shown() == {False}


def test_abandoned_championships_hide_neither_tonights_champion_nor_the_crown(clock, crew, member):
    def shown():
        pages = member.get(crew.page()), Client().get(f"/board/{crew.league.board_code}/")
        return [re.findall(r"Cup (\d)", said(page)) for page in pages]

    for number in range(1, 5):
        Night(crew, TWELVE, f"Cup {number}")
    clock.shift(timedelta(hours=7))
    assert shown() == [["4"], ["4"]]
    tonight = Night(crew, TWELVE, "Cup 5")
    Night(crew, TWELVE, "Cup 6")
    clock.shift(timedelta(hours=1))
    tonight.play_out()
    assert shown() == [["5", "6"], ["5"]]
    clock.shift(timedelta(hours=7))
    assert shown() == [[], []]
    Night(crew, TWELVE, "Cup 7")
    clock.shift(timedelta(days=6))
    assert shown() == [["7"], []]
    clock.shift(timedelta(days=2))
    assert shown() == [[], []]


def test_a_form_whose_stuckee_has_withdrawn_makes_nobody_else_the_stuckee(crew, member, night):
    table = night.tables()[0]
    night.withdraw(table["players"][-1])
    places = {f"place_{place}": player for place, player in enumerate(table["players"], 1)}
    refused = member.post(crew.page(f"{night.path}tables/{table['id']}/"), places)
    assert "Somebody has withdrawn from this table" in said(refused)
    assert night.tables()[0]["order"] is None


def test_a_withdrawal_that_would_end_the_round_warns_first_and_promises_no_return(crew, owner):
    def page(player):
        return crew.page(f"{night.path}entrants/{player}/withdraw/")

    night = Night(crew, TWELVE[:5], table_size=4)
    three, two = night.tables()
    leaver = two["players"][0]
    harmless = owner.get(page(leaver))
    assert "They can come back until the next round is drawn." in said(harmless)

    night.play(three)  # while the page is open
    warned = owner.post(page(leaver), hidden_fields(harmless))
    assert "This ends the round." in said(warned)
    assert "They can't come back." in said(warned)
    assert night.now["withdrawn"] == []
    assert "has withdrawn." in said(owner.post(page(leaver), hidden_fields(warned), follow=True))
    assert night.enter(leaver).status_code == 409

    [final] = night.tables()
    asked = said(owner.get(page(final["players"][0])))
    assert f"{night.names(final['players'])[1]} will be the champion, with no game." in asked
    assert "They can come back until the final is played." in asked


def test_a_result_can_be_entered_without_scripts_and_replaces_only_what_was_seen(
    crew, member, night
):
    table = night.tables()[0]
    page = crew.page(f"{night.path}tables/{table['id']}/")

    def send(order, seen=()):
        places = {f"place_{place}": player for place, player in enumerate(order, 1)}
        return member.post(page, places | {"seen": seen})

    order = table["players"]
    assert "is in the list twice" in said(send([order[0], *order[:-1]]))
    assert send(order).status_code == 302
    refused = send(order[::-1])
    assert "A different result came in first" in said(refused)
    assert send(order[::-1], seen=hidden_fields(refused)["seen"]).status_code == 302
    assert night.tables()[0]["order"] == order[::-1]


def test_late_arrivals_and_withdrawals_have_a_page(crew, owner, member, night):
    page = crew.page(f"{night.path}entrants/")
    arrived = owner.post(page, {"newcomer": "Nia", "guest": "on"}, follow=True)
    assert "Nia is in. Round 1, table 1." in said(arrived)
    assert "Nia is already in" in said(owner.post(page, {"newcomer": "nia"}))
    assert member.post(page, {"newcomer": "Oz"}).status_code == 403
    gone = owner.post(f"{page}{crew.id('Nia')}/withdraw/", follow=True)
    assert "Nia has withdrawn." in said(gone)
    back = owner.post(page, {"player": crew.id("Nia"), "table": 2}, follow=True)
    assert "Nia is in. Round 1, table 2." in said(back)
    night.play()
    assert "too late for Oz" in said(owner.post(page, {"newcomer": "Oz"}))
    assert roster_of(crew.league).named("Oz") is None


def test_the_champion_and_the_spoon_have_cards_and_stand_in_the_hall_and_on_their_pages(
    crew, member, night
):
    assert member.get(crew.page(f"{night.path}champion.png")).status_code == 404
    over = night.play_out().now
    champion, spoon = night.names([over["champion"], over["wooden_spoon"]])
    hall = said(member.get(crew.page("hall/")))
    assert f"Champion: {champion} Wooden spoon: {spoon}" in hall.partition("The Cup")[2]
    pictures = set()
    for page, player, honour, news in [
        ("champion", over["champion"], "Champion", f"{champion} is the champion"),
        ("spoon", over["wooden_spoon"], "Wooden spoon", f"{spoon} takes the wooden spoon"),
    ]:
        assert f"{honour} The Cup" in said(member.get(crew.page(f"players/{player}/")))
        assert news in said(member.get(crew.page(f"{night.path}{page}/")))
        pictures.add(member.get(crew.page(f"{night.path}{page}.png")).content)
        pictures.add(crew.api.get(crew.route(f"{night.path}{page}.png")).content)
    assert [Image.open(BytesIO(picture)).size for picture in pictures] == [(1200, 630)] * 2
    assert "The Cup" not in said(member.get(crew.page(f"players/{crew.id('Max')}/")))


def test_the_demo_league_has_a_finished_one(db, monkeypatch):
    monkeypatch.setattr("standings.management.commands.demo.DAYS", 5)
    draw = make_demo_league().championships.get().read_draw()
    assert None not in (draw.champion, draw.wooden_spoon)
