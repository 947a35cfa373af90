"""The tablet behind the bar is nobody's player and never an owner."""

import re

import pytest
from django.db import IntegrityError
from django.test import Client

from spoofleague.leagues.models import Key, Member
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


def code_in(page):
    return re.search(r'id="code">([\w-]+)', page.text)[1]


def test_an_owner_sets_one_up_with_a_code_and_it_opens_on_the_log_screen(crew, owner):
    for name in ("The bar", "the  BAR"):  # a double tap
        code = code_in(set_up(crew, owner, name))
    assert Client().post("/signin/", {"code": code}).url == crew.page("log/")
    assert [member.name for member in crew.league.members.order_by("number")] == [
        *("The founder", "Member 2", "The bar")
    ]


def test_a_game_logged_on_two_tablets_of_one_name_is_flagged(crew, bar):
    crew.client_as(bar)
    first = crew.play("Ash Bo", "Bo", by=bar)
    second = crew.play("Ash Bo", "Bo", by=add_shared_device(crew.league, "The bar"))
    assert second.duplicate_of == first


def test_an_owners_tablet_that_became_shared_cannot_go_back_to_being_theirs(db):
    tablet, founding = Client(), {"name": "Pub", "time_zone": "UTC", "plays": "all_week"}
    tablet.get("/")
    home = tablet.post("/", founding).url.removesuffix("welcome/?new")
    page = tablet.post(f"{home}members/shared/", {"name": "The bar"}, follow=True)
    switched = tablet.post(f"/signin/{code_in(page)}/", {"switch": "1"})
    assert switched["Clear-Site-Data"] == '"cache"'
    assert not Member.objects.get(is_owner=True).keys.filter(purpose=Key.Purpose.RECEIPT)


def test_an_owner_with_no_recovery_code_is_offered_one_before_switching(crew, owner):
    question = owner.get(f"/signin/{code_in(set_up(crew, owner))}/")
    assert "You have no recovery code to get back in with. Get one first" in words(question.text)


def test_its_home_offers_no_notices(crew, bar, member):
    crew.play("Ash Bo", "Bo")
    assert "Get notices" in member.get(crew.page()).text
    assert "Get notices" not in crew.client_as(bar).get(crew.page()).text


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
