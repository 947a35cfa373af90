"""A form that is sent twice, a page that is reloaded, and an address that is opened by hand."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from spoofleague.leagues import keys
from spoofleague.leagues.models import Key, League, Member
from tests.furnishing import addresses, furnish

LEAGUE = {"name": "Nights", "time_zone": "UTC", "week_starts_on": "monday", "week_start_hour": 0}


def browser(letter):
    """One that has seen a form, and no reply to it."""
    client = Client()
    client.cookies["csrftoken"] = letter * 32
    return client


@pytest.fixture(params=["create", "join", "code", "link"])
def way_in(request, transactional_db, crew):
    code = keys.make_signin_code(crew.member)
    return {
        "create": ("/", LEAGUE),
        "join": (f"/join/{crew.league.invite_code}/", {"player": crew.id("Bo")}),
        "code": ("/signin/", {"code": code}),
        "link": (f"/signin/{code}/", {}),
    }[request.param]


def test_a_way_in_whose_replies_are_lost_lets_in_one_member_every_time(way_in):
    path, form = way_in

    def send(_):
        try:
            return browser("a").post(path, form, follow=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        replies = [*threads.map(send, range(4)), send(4)]
    assert len({reply.wsgi_request.member for reply in replies}) == 1
    assert League.objects.count() == 1 + (path == "/")
    assert Member.objects.count() == (2 if "signin" in path else 3)


def test_the_same_code_from_another_browser_is_used_up(crew):
    form = {"code": keys.make_signin_code(crew.member)}
    assert [browser(letter).post("/signin/", form).status_code for letter in "ab"] == [302, 400]


def test_the_invitation_knows_a_browser_whose_reply_was_lost_until_it_signs_out(crew):
    invitation, phone = f"/join/{crew.league.invite_code}/", browser("a")
    browser("a").post(invitation, {"player": crew.id("Bo")})
    assert browser("b").get(invitation).status_code == 200
    assert phone.get(invitation, follow=True).wsgi_request.member.name == "Bo"
    phone.post(crew.page("you/sign-out/"), {"confirmed": "1"})
    assert phone.get(invitation).status_code == 200


def test_creating_again_after_back_keeps_the_recovery_code(db):
    client, form = browser("a"), LEAGUE
    code = client.post("/", form, follow=True).context["recovery_code"]
    assert client.post("/", form).url == League.objects.get().path
    assert keys.redeem(code).is_owner


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("you/recovery/", {}),
        ("you/device/", {}),
        ("members/{member}/", {"action": "signin"}),
        ("tokens/", {"name": "bot"}),
        ("webhooks/", {"url": "http://127.0.0.1:9/hook", "format": "json"}),
    ],
)
def test_a_new_secret_is_shown_after_a_redirect_and_a_reload_makes_no_other(
    crew, owner, settings, path, form
):
    settings.PRIVATE_WEBHOOKS = True
    shown_at = owner.post(crew.page(path.format(member=crew.member.pk)), form).url
    stored = list(Key.objects.values()), list(crew.league.webhooks.values())

    def secrets_on(address):
        return re.findall(r'class="secret[^>]*>\s*([^<\s]+)', owner.get(address, follow=True).text)

    assert secrets_on(shown_at) == secrets_on(shown_at) != []
    assert secrets_on(shown_at.partition("?")[0]) == []
    assert (list(Key.objects.values()), list(crew.league.webhooks.values())) == stored


ASK_FIRST = """leave change_member remove_season replace_invite replace_board_link revoke_token
    remove_webhook new_recovery_code sign_out"""


def test_every_address_answers_a_person_with_a_page_and_some_ask_first(clock, db, settings):
    settings.PRIVATE_WEBHOOKS = True
    crew, ids = furnish()
    owner, version, refused = crew.client_as(crew.owner), crew.league.version, 0
    for address in addresses():
        if address.pattern.startswith("api/"):
            continue
        reply = owner.get(address.filled(ids))
        if reply.status_code == 405:
            refused += 1
            assert "Back to the league" in reply.text, address.name
        if address.name in ASK_FIRST.split():
            assert re.search(r"\?\s*</h1>", reply.text), address.name
    assert refused > 5
    assert crew.league.version == version


def test_an_open_page_is_told_cheaply_that_it_still_stands(
    clock, crew, member, django_assert_num_queries
):
    asking = {"headers": {"X-Edition": member.get(crew.page()).context["edition"]}}
    with django_assert_num_queries(2):
        assert member.get(crew.page(), **asking).status_code == 204
    game = crew.play("Ash Bo", "Bo")
    member.post(crew.page(f"games/{game.uuid}/void/"))
    assert member.get(crew.page(), **asking).status_code == 200
    assert "no longer counts" in member.get(crew.page()).text  # the message was left for a person
