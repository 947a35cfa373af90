"""The tablet behind the bar is nobody's player and never an owner."""

import re

import pytest
from django.db import IntegrityError
from django.test import Client

from spoofleague.leagues.models import Member
from spoofleague.leagues.services import add_shared_device
from standings.exports.archive.reader import open_archive
from standings.exports.archive.services import restore_league
from standings.exports.archive.writer import export_league
from standings.manage.forget.services import forget_player
from tests.furnishing import furnish
from tests.markup import words


@pytest.fixture
def bar(crew):
    return add_shared_device(crew.league, "The bar")


def set_up(crew, owner, name="The bar"):
    return owner.post(crew.page("members/shared/"), {"name": name}, follow=True)


def test_an_owner_sets_one_up_with_a_code_and_it_opens_on_the_log_screen(crew, owner):
    for name in ("The bar", "the  BAR"):  # a second tablet, or a double tap
        code = re.search(r'id="code">([\w-]+)', set_up(crew, owner, name).text)[1]
        assert Client().post("/signin/", {"code": code}).url == crew.page("log/")
    assert [member.name for member in crew.league.members.order_by("number")] == [
        *("The founder", "Member 2", "The bar")
    ]


@pytest.mark.parametrize(("name", "why"), [("bo", "Bo is a player"), ("\u200b", "A name")])
def test_its_name_is_visible_and_no_players(crew, owner, name, why):
    assert why in set_up(crew, owner, name).text
    assert crew.league.members.count() == 2


def test_it_cannot_become_an_owner_or_a_player_or_let_another_device_in(crew, owner, bar):
    tablet = crew.client_as(bar)
    reply = owner.post(crew.page(f"members/{bar.pk}/"), {"action": "promote"}, follow=True)
    assert "can't be an owner" in words(reply.text)
    for page in ("you/name/", "you/device/", "you/devices/", "you/leave/", "notices/"):
        assert tablet.post(crew.page(page), {"player": crew.id("Bo")}).status_code == 403
    bar.refresh_from_db()
    assert (bar.is_owner, bar.player, bar.active, bar.keys.count()) == (False, None, True, 1)
    with pytest.raises(IntegrityError):
        Member.objects.filter(pk=bar.pk).update(is_owner=True)


def test_it_says_nothing_about_you(clock, db, settings):
    settings.PRIVATE_WEBHOOKS = True
    crew, ids = furnish()
    tablet = crew.client_as(add_shared_device(crew.league, "The bar"))
    running = f"championships/{crew.league.championships.latest('pk').pk}/"
    game = f"games/{ids['game_id']}/"
    pages = ["", "log/", "table/", "games/", "more/", "you/", game, f"{game}logged/"]
    for page in [*pages, running, f"{running}entrants/"]:
        reply = tablet.get(crew.page(page))
        shown = re.sub(r'(?s)<p id="unsent".*?</p>|<dialog.*?</dialog>', "", reply.text)
        assert reply.status_code == 200
        assert not re.findall(r"(?i).{0,30}\byour?\b.{0,30}", words(shown)), page


def test_its_log_screen_seats_nobody_and_has_the_leaderboard(crew, bar, member):
    crew.play("Ash Bo", "Bo", by=bar)
    page = crew.client_as(bar).get(crew.page("log/")).text
    assert not re.search(r'name="players" value="\d+" checked', page)
    assert "1 Ash 1–0 100%" in words(page)
    assert "1–0" not in member.get(crew.page("log/")).text


def test_history_credits_it_by_name_in_a_restored_league_too(crew, bar):
    crew.play("Ash Bo", "Bo", by=bar)
    assert crew.get("activity/")["results"][0]["by"] == "The bar"
    restored = restore_league(open_archive(b"".join(export_league(crew.owner))))
    assert restored.league.games.get().logged_by.name == "The bar"


def test_forgetting_a_player_takes_their_name_out_of_its_name(crew):
    device = add_shared_device(crew.league, "Flo's tablet")
    forget_player(crew.league, crew.id("Flo"), crew.owner)
    device.refresh_from_db()
    assert device.is_shared
    assert "Flo" not in device.name
