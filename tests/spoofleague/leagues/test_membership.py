import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from spoofleague.leagues import keys
from spoofleague.leagues.models import Member
from tests.crew import Crew


def join(crew, **choice):
    client = Client()
    return client, client.post(f"/join/{crew.league.invite_code}/", choice)


def is_in(client, crew, page=""):
    return client.get(crew.page(page)).status_code == 200


def test_an_invitation_never_grants_a_claimed_name_or_ownership_and_never_locks_out(crew):
    first, _ = join(crew, player=crew.id("Bo"))
    assert is_in(first, crew, "log/")
    assert not is_in(first, crew, "settings/")
    second, reply = join(crew, player=crew.id("Bo"))
    assert reply.url.endswith(f"/as/{crew.id('Bo')}/")
    assert not is_in(second, crew)
    assert is_in(join(crew, nameless="1")[0], crew, "log/")


def test_a_newcomer_adds_their_name_while_joining(crew):
    join(crew, new_name="Dana")
    assert Member.objects.get(player=crew.id("Dana")).name == "Dana"
    assert join(crew, new_name="dana")[1].url.endswith(f"/as/{crew.id('Dana')}/")
    assert crew.league.members.count() == 3


def test_thats_not_me_frees_the_name(crew):
    client, _ = join(crew, player=crew.id("Bo"))
    assert "That's not me" in client.get(crew.page()).text
    client.post(crew.page("you/name/"), {"player": crew.id("Cy")})
    assert join(crew, player=crew.id("Bo"))[1].status_code == 302


def test_an_owner_who_opens_the_invitation_stays_an_owner(crew, owner):
    owner.post(f"/join/{crew.league.invite_code}/", {"nameless": "1"})
    assert is_in(owner, crew, "settings/")


@pytest.mark.parametrize(
    ("page", "link"), [("invite", "/join/{invite_code}/"), ("wall", "/board/{board_code}/")]
)
def test_a_replaced_link_stops_working(crew, owner, member, page, link):
    old = link.format(**vars(crew.league))
    owner.post(crew.page(f"{page}/replace/"))
    assert Client().get(old).status_code == 404
    assert Client().get(link.format(**vars(crew.league))).status_code == 200
    assert is_in(member, crew)


def test_a_signin_link_survives_a_preview_and_works_once(crew, member):
    code = re.search(r'id="code">([^<]+)', member.post(crew.page("you/device/"), follow=True).text)[
        1
    ]
    first, second = Client(), Client()
    assert Client().get(f"/signin/{code}/").status_code == 200
    first.post(f"/signin/{code}/")
    assert second.post("/signin/", {"code": code}).status_code == 400
    assert is_in(first, crew)
    assert not is_in(second, crew)


def test_a_signin_link_is_short_lived(clock, crew):
    code = keys.make_signin_code(crew.member)
    clock.shift(timedelta(minutes=31))
    assert Client().post(f"/signin/{code}/").status_code == 404


def test_a_new_recovery_code_ends_the_old_one(crew, owner):
    old = keys.make_recovery_code(crew.owner)
    new = re.search(
        r'id="recovery-code">([^<]+)', owner.post(crew.page("you/recovery/"), follow=True).text
    )[1]
    assert Client().post("/signin/", {"code": old}).status_code == 400
    assert Client().post("/signin/", {"code": new}).url == crew.page("you/devices/")


def test_sign_in_lasts_a_year_and_rolls(clock, crew):
    regular, absent = crew.client_as(crew.member), crew.client_as(crew.member)
    clock.shift(timedelta(days=300))
    assert regular.get(crew.page()).cookies[f"league_{crew.slug}"]["max-age"] == 365 * 86400
    clock.shift(timedelta(days=300))
    assert is_in(regular, crew)
    assert not is_in(absent, crew)


def test_a_removed_member_is_out_at_once_with_their_tokens(crew, owner, member):
    api = crew.api_as(crew.member)
    owner.post(crew.page(f"members/{crew.member.pk}/"), {"action": "remove"})
    assert not is_in(member, crew)
    assert api.get(crew.route()).status_code == 401


def test_the_last_owner_cannot_leave_until_another_is_promoted(crew, owner, member):
    assert "needs an owner" in owner.post(crew.page("you/leave/"), follow=True).text
    owner.post(crew.page(f"members/{crew.owner.pk}/"), {"action": "demote"})
    owner.post(crew.page(f"members/{crew.member.pk}/"), {"action": "promote"})
    owner.post(crew.page("you/leave/"))
    assert not is_in(owner, crew)
    assert is_in(member, crew, "settings/")


def test_signing_out_of_one_league_ends_that_key_and_leaves_the_other(crew, owner):
    other = Crew("Day Shift")
    owner.post("/signin/", {"code": keys.make_signin_code(other.member)})
    thief = Client()
    thief.cookies[f"league_{crew.slug}"] = owner.cookies[f"league_{crew.slug}"].value
    owner.post(crew.page("you/sign-out/"), {"confirmed": "1"})
    assert not is_in(thief, crew)
    assert is_in(owner, other)


def test_owners_make_and_revoke_tokens(crew, owner):
    secret = re.search(
        r"spoof_[\w-]+", owner.post(crew.page("tokens/"), {"name": "bot"}, follow=True).text
    )[0]
    bot = Client(HTTP_AUTHORIZATION=f"Bearer {secret}")
    listed = bot.get(crew.route("tokens/")).json()["results"][-1]
    assert (listed["name"], listed["token"]) == ("bot", None)
    owner.post(crew.page(f"tokens/{listed['id']}/revoke/"))
    assert bot.get(crew.route()).status_code == 401


def test_the_cookie_opens_the_api_but_writes_need_a_csrf_token(crew):
    client = crew.client_as(crew.member, enforce_csrf_checks=True)
    post = {
        "path": crew.route("players/"),
        "data": {"name": "Dana"},
        "content_type": "application/json",
    }
    assert client.post(**post).status_code == 403
    token = client.get(crew.page("handshake/")).json()["csrf"]
    assert client.post(**post, HTTP_X_CSRFTOKEN=token).status_code == 201


def test_the_operator_can_always_sign_an_owner_in(crew, client, capsys):
    call_command("signin_link", crew.slug)
    client.post(re.search(r"/signin/\S+", capsys.readouterr().out)[0])
    assert is_in(client, crew, "settings/")
    with pytest.raises(CommandError, match="no league"):
        call_command("signin_link", "nobody")
