"""More is short, and everything is still within two taps of it."""

import re

import pytest
from django.urls import resolve

from standings.join.services import join_league
from tests.crew import Crew
from tests.markup import squeezed

FOR_EVERYBODY = """invite you hall players tab referee how_to_play board_link seasons activity
    export start"""
FOR_OWNERS = "settings members webhooks imports tokens"


def rows_of(client, path):
    """{address: markup} of each row in the page's menus."""
    menus = re.findall(r'<ul class="list menu"[^>]*>(.*?)</ul>', squeezed(client.get(path)))
    return dict(re.findall(r'<a href="(.*?)">(.*?)</a>', "".join(menus)))


def names_of(paths):
    return [resolve(path).url_name for path in paths]


def test_an_owners_more_is_short_with_invite_first_and_a_line_under_each_row(crew, owner):
    rows = rows_of(owner, crew.page("more/"))
    assert 7 <= len(rows) <= 9
    assert names_of(rows)[0] == "invite"
    assert all("<small>" in row for row in rows.values())


@pytest.mark.parametrize(
    ("role", "places"), [("member", FOR_EVERYBODY), ("owner", f"{FOR_EVERYBODY} {FOR_OWNERS}")]
)
def test_every_place_is_within_two_taps_and_none_is_shut(db, role, places):
    crew = Crew(keeps_tab=True)
    client = crew.client_as(getattr(crew, role))
    first = rows_of(client, crew.page("more/"))
    paths = {*first, *(path for row in first for path in rows_of(client, row))}
    assert set(places.split()) <= set(names_of(paths))
    assert {client.get(path, follow=True).status_code for path in paths} == {200}


def test_you_leads_to_your_own_record_once_you_have_a_name(crew, member):
    assert names_of(rows_of(member, crew.page("you/")))[0] == "pick_name"
    bo = crew.client_as(join_league(crew.league, crew.id("Bo")))
    [record, *_] = rows_of(bo, crew.page("you/"))
    assert record == crew.page(f"players/{crew.id('Bo')}/")
    assert "<span>You</span>" in bo.get(record).text
    assert "<span>You</span>" not in member.get(record).text
