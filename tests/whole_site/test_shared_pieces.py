"""Members share most of each busy page, and each still sees only their own part of it."""

import re
from collections import Counter
from datetime import timedelta
from functools import partial

import pytest
from django.test.signals import template_rendered

from games.championships.services import start_championship
from spoofleague.leagues import cache
from spoofleague.leagues.roster import add_players
from standings.home import race
from standings.join.services import join_league
from tests.crew import PLAYERS, Crew
from tests.markup import squeezed
from tests.threads import together

PAGES = ["", "table/", "table/?period=all", "games/", "log/", "referee/"]


def pub_night(crew):
    """Ash is king, Bo is the heir, Flo has not played and Zed is a guest. A phone for each."""
    add_players(crew.league, ["Zed"], guest=True)
    crew.play("Ash Bo", "Ash", "2026-03-03T20:00Z")
    crew.play("Ash Bo Cy", "Bo")
    crew.play("Bo Di Eve Zed", "Bo")
    crew.play("Cy Di Eve", "Di")
    start_championship(crew.league, "Cup", crew.ids(PLAYERS), table_size=4)
    members = {name: join_league(crew.league, crew.id(name)) for name in [*PLAYERS, "Zed"]}
    members |= {"owner": crew.owner, "nameless": crew.member}
    return {name: crew.client_as(member) for name, member in members.items()}


def seen(phone, path):
    """Without what differs each time."""
    fleeting = r'data-now="\d+"|name="(id|csrfmiddlewaretoken)" value="[^"]*"|countdown>[^<]*'
    return re.sub(fleeting, "", squeezed(phone.get(path)))


def test_a_page_is_the_same_whoever_asked_for_it_first(clock, crew):
    phones = pub_night(crew)
    game = crew.play("Ash Cy", "Cy")
    for path in map(crew.page, [*PAGES, f"games/{game.uuid}/logged/"]):
        alone = {}
        for name, phone in phones.items():
            cache.clear()
            alone[name] = seen(phone, path)
        for names in (list(phones), list(reversed(phones))):
            cache.clear()
            assert {name: seen(phones[name], path) for name in names} == alone, path


def test_only_your_own_name_is_tagged_and_only_the_king_is_told_so(clock, crew):
    for name, phone in pub_night(crew).items():
        home, table = seen(phone, crew.page()), seen(phone, crew.page("table/"))
        tagged = re.compile(r'<bdi>(\w+)</bdi>(?:<svg.*?</svg>|</span>)*?<span class="tag">You')
        assert set(tagged.findall(home)) == {name} & set(PLAYERS)
        assert tagged.findall(table) == [name] * (name not in ("Flo", "owner", "nameless"))
        assert ("That's you." in home) == (name == "Ash")
        assert ("You're next for the crown" in home) == (name == "Bo")


def test_only_an_owner_is_offered_the_whiteboard(crew, owner, member):
    offered = ["Copy your whiteboard" in each.get(crew.page()).text for each in (owner, member)]
    assert offered == [True, False]


def test_phones_that_ask_at_once_share_one_rendering(clock, transactional_db):
    crew, rendered = Crew(), []
    phones = pub_night(crew).values()

    def note(template, **_):
        rendered.append(template.name)

    template_rendered.connect(note)
    replies = together([partial(p.get, crew.page(path)) for path in PAGES for p in phones])
    template_rendered.disconnect(note)
    assert {reply.status_code for reply in replies} == {200}
    times = Counter(rendered)
    once = ["home/latest.html", "book/days.html", "play/roster.html"]
    assert [times[name] for name in once] == [1, 1, 1]
    assert [times["leaderboard/top.html"], times["home/this_week.html"]] == [2, len(phones)]


@pytest.mark.parametrize("path", PAGES)
def test_later_phones_read_only_who_they_are(clock, crew, path, django_assert_num_queries):
    first, *others = list(pub_night(crew).values())[:5]
    address, own_last_game = crew.page(path), 2 if path == "log/" else 0
    first.get(address)
    for phone in others:
        with django_assert_num_queries(2 + own_last_game):
            phone.get(address)


def test_a_visitor_cannot_fill_the_cache(clock, crew, member):
    game = crew.play("Ash Bo", "Bo")
    for path in [*PAGES, f"games/{game.uuid}/logged/"]:
        member.get(crew.page(path))
    [shelf] = cache._shelves.values()
    kept = set(shelf.entries)
    for path in ["table/?date=2020-01-01", f"games/?player={crew.id('Bo')}", "games/?x", "?x"]:
        assert member.get(crew.page(path)).status_code == 200
    assert set(shelf.entries) == kept


def test_a_table_is_found_behind_the_recent_games(clock, crew, monkeypatch):
    monkeypatch.setattr(race, "_RECENT_GAMES", 2)
    crew.play("Ash Bo Cy", "Bo")
    for _ in range(3):
        crew.play("Cy Di", "Di")

    def table_of(name):
        return [p["name"] for p in crew.get(f"players/{crew.id(name)}/race/")["table"]]

    assert [table_of(name) for name in ("Ash", "Cy", "Flo")] == [
        ["Ash", "Bo", "Cy"],
        ["Cy", "Di"],
        ["Cy", "Di", "Flo"],
    ]


def test_tonights_players_step_back_as_the_night_passes_with_no_write(clock, crew, member):
    add_players(crew.league, [f"Regular {n}" for n in range(10)])
    crew.play("Ash Bo", "Bo", "2026-03-11T01:00Z")

    def present():
        page = squeezed(member.get(crew.page("log/")))
        return re.findall("<bdi>(.*?)<", page.split('id="present"')[1].split('id="absent"')[0])

    assert present() == ["Ash", "Bo"]
    clock.shift(timedelta(hours=2))
    assert present() == []
