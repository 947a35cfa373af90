from datetime import timedelta

import pytest
from django.test import Client
from rest_framework.test import APIClient

from spoofleague.announcements.models import Notice, Subscription
from spoofleague.announcements.push import protocol
from spoofleague.leagues import keys
from spoofleague.leagues.services import remove_member
from spoofleague.serving import installation
from standings.manage.deletion import delete_league
from standings.notices import services
from tests.crew import Crew
from tests.database import everything_stored
from tests.spoofleague.announcements.browsers import Browser, decode, encode

JSON = "application/json"


def browser(number=1):
    return Browser(None, f"https://push.example/T0PSECRET{number}")


def endpoints():
    return sorted(
        endpoint[-1] for endpoint in Subscription.objects.values_list("endpoint", flat=True)
    )


def test_the_servers_key_is_made_once_and_goes_wherever_the_secret_key_does(tmp_path, settings):
    def public_key(folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        settings.PUSH_KEY = installation.push_key(installation.secret_key(tmp_path / folder))
        return protocol.public_key()

    assert public_key("one") == public_key("one") != public_key("two")
    (tmp_path / "two/secret_key").write_text("copied")
    # If this changed, every subscription would end with the upgrade.
    assert public_key("two").startswith("BEiM_S51Zy5oGCx71qteFBRY")


def test_any_member_reads_the_public_key(crew, member):
    [(name, key)] = member.get(crew.route("push/")).json().items()
    assert (name, len(decode(key)), "=" in key) == ("public_key", 65, False)


def test_a_device_has_one_subscription_however_often_it_asks(crew, member):
    for each in (browser(1), browser(1), browser(2)):
        each.subscribe(crew, member)
    assert endpoints() == ["2"]
    assert [member.delete(crew.route("push/")).status_code for _ in range(2)] == [204, 204]
    assert endpoints() == []


def test_a_token_may_have_several_and_ends_only_its_members(crew, member):
    one, _ = (browser(number).subscribe(crew, crew.api) for number in (1, 2))
    theirs = browser(3).subscribe(crew, member)
    for each in (one, theirs):
        assert crew.api.delete(crew.route("push/"), each.subscription).status_code == 204
    assert crew.api.delete(crew.route("push/"), {"endpont": "x"}).status_code == 400
    assert endpoints() == ["2", "3"]


def test_a_browser_that_becomes_another_member_hears_only_as_them(crew, member, owner):
    browser().subscribe(crew, member).subscribe(crew, owner)
    assert Subscription.objects.get().key.member == crew.owner


def test_a_read_only_token_and_a_page_of_another_site_cannot_subscribe(crew):
    token = keys.make_token(crew.owner, "Wall", read_only=True)[1]
    reader = APIClient(HTTP_AUTHORIZATION=f"Bearer {token}")
    for client in (reader, crew.client_as(crew.member, enforce_csrf_checks=True)):
        reply = client.post(crew.route("push/"), browser().subscription, content_type=JSON)
        assert reply.status_code == 403


def test_a_bad_subscription_is_told_what_is_wrong(crew, network):
    good = browser().subscription
    network.names["inside.example"] = ["127.0.0.1"]

    def with_keys(**changes):
        return {"keys": good["keys"] | changes}

    for change, why in [
        ({"endpoint": ""}, "blank"),
        ({"endpoint": "push.example/a"}, "must start with https"),
        ({"endpoint": "http://push.example/a"}, "must start with https://."),
        ({"endpoint": "https://127.0.0.1/a"}, "private"),
        ({"endpoint": "https://inside.example/a"}, "private"),
        ({"endpoint": "https://[::1]/a"}, "host name"),
        ({"endpoint": "https://me@push.example/a"}, "user name"),
        ({"endpoint": "https://push.example/" + "a" * 2000}, "2000 characters"),
        ({"endpoint": "https://permanently-removed.invalid/fcm/send/a"}, "another browser"),
        ({"keys": None}, "null"),
        ({"keys": "abc"}, "Expected a dictionary"),
        ({"keys": {"auth": good["keys"]["auth"]}}, "p256dh: This field is required"),
        (with_keys(p256dh="not base64!"), "p256dh: Must be"),
        (with_keys(p256dh=encode(b"\4" + bytes(64))), "p256dh: Must be"),
        (with_keys(auth=encode(bytes(15))), "auth: Must be 16 bytes"),
        (with_keys(auth="é" * 22), "auth: Must be 16 bytes"),
    ]:
        reply = crew.api.post(crew.route("push/"), good | change)
        assert reply.status_code == 400, change
        assert why in reply.json()[next(iter(change))][0]
    assert (endpoints(), network.dialled) == ([], [])


def test_a_member_and_a_league_may_have_only_so_many(crew, member, owner, monkeypatch):
    monkeypatch.setattr(services, "_MOST_A_MEMBER", 2)
    monkeypatch.setattr(services, "_MOST_A_LEAGUE", 3)
    for number, client in [(1, crew.api), (2, owner), (3, member), (2, owner), (4, member)]:
        browser(number).subscribe(crew, client)
    for client, why in [(crew.api, "You can have"), (crew.api_as(crew.member), "A league can")]:
        reply = client.post(crew.route("push/"), browser(5).subscription)
        assert (reply.status_code, why in reply.json()["endpoint"][0]) == (400, True)


def sign_in_again(crew, client):
    client.post("/signin/", {"code": keys.make_signin_code(crew.owner), "switch": "yes"})


ENDINGS = {
    "signing out": lambda crew, client: client.post(crew.page("you/sign-out/"), {"confirmed": "1"}),
    "leaving": lambda crew, client: client.post(crew.page("you/leave/")),
    "removal": lambda crew, _: remove_member(crew.member),
    "another device": lambda crew, _: crew.client_as(crew.member).post(crew.page("you/devices/")),
    "another sign-in": sign_in_again,
    "deleting the league": lambda crew, _: delete_league(crew.league, "B Shift"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_subscription_ends_with_its_sign_in_and_leaves_other_leagues_alone(crew, member, ending):
    other = Crew("Day Shift")
    browser().subscribe(crew, member).subscribe(other, other.client_as(other.member))
    crew.play("Ash Bo", "Bo", at="2026-03-04T12:00Z")
    assert Notice.objects.count() == 1
    ENDINGS[ending](crew, member)
    assert (Subscription.objects.get().league, Notice.objects.count()) == (other.league, 0)


def test_a_tokens_subscription_ends_with_the_token(crew, owner):
    browser().subscribe(crew, crew.api)
    owner.delete(crew.route(f"tokens/{keys.tokens_of(crew.league).get().pk}/"))
    assert endpoints() == []


def test_a_sign_in_that_has_lapsed_hears_nothing(clock, crew, member):
    browser().subscribe(crew, member)
    crew.play("Ash Bo", "Bo")
    clock.shift(timedelta(days=366))
    assert list(crew.kings().values()) == ["Bo"]
    assert not Notice.objects.exists()


def test_a_subscription_is_in_no_export_and_on_no_other_devices_page(crew, member, owner):
    browser().subscribe(crew, member)
    assert "T0PSECRET" in member.get(crew.page("notices/")).text
    for path in (crew.route("export.json"), crew.page("notices/"), crew.route("activity/")):
        assert b"T0PSECRET" not in owner.get(path).getvalue()
    assert Client().get(crew.page("notices/")).status_code == 404


def test_a_deleted_league_leaves_nothing_of_its_notices(db, settings):
    settings.RATE_LIMITS = False
    before, crew = everything_stored(), Crew()
    browser().subscribe(crew, crew.api)
    delete_league(crew.league, "B Shift")
    assert everything_stored() == before
