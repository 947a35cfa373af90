"""A new phone asks to be a member who is already in. Until it is let in, it has nothing."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from spoofleague.leagues import keys
from spoofleague.leagues.forms import Ticks
from spoofleague.leagues.models import Member
from spoofleague.leagues.removals import expel_member
from spoofleague.leagues.services import add_shared_device, remove_member, replace_link, set_owner
from standings.join.cleanup import clear_old_requests
from standings.join.services import claim_name, join_league
from standings.manage.merge.services import merge_players
from tests.crew import Crew
from tests.markup import hidden_fields, words

pytestmark = pytest.mark.postgresql


@pytest.fixture
def crew(clock, db):
    crew = Crew()
    claim_name(crew.owner, crew.id("Ash"))
    claim_name(crew.member, crew.id("Bo"))
    return crew


class NewPhone:
    def __init__(self, crew, name="Bo", browser=None):
        self.crew, self.browser = crew, browser or Client(HTTP_USER_AGENT="iPhone")
        invitation = f"/join/{crew.league.invite_code}/"
        names = crew.page("you/name/") if browser else invitation
        self.browser.get(names)
        self.page = self.browser.post(names, {"player": crew.id(name)}).url

    def ask(self):
        self.reply = self.browser.post(self.page, follow=True)
        shown = re.search(r'id="code">(\d+)<', self.reply.text)
        self.code = shown and shown[1]
        return self

    def look(self):
        return self.browser.get(self.page, follow=True)

    @property
    def member(self):
        """Whom it is signed in as, once it has looked again."""
        self.look()
        return getattr(self.browser.get(self.crew.page()).wsgi_request, "member", None)


def answer(crew, approver, page=None, **said):
    page = page or approver.get(crew.page("requests/"))
    return approver.post(crew.page("requests/"), hidden_fields(page) | said, follow=True)


def refuse(crew, approver, page=None):
    page = page or approver.get(crew.page("requests/"))
    return answer(crew, approver, page, refuse=re.search(r'"refuse" value="(\d+)', page.text)[1])


def test_the_invitation_lists_taken_names_and_picking_one_only_offers_to_ask(crew, member):
    invitation = Client().get(f"/join/{crew.league.invite_code}/")
    assert words(invitation.text).count("Ash Bo Cy Di Eve Flo") == 1
    phone = NewPhone(crew)
    assert "That's me, on a new phone" in phone.look().text
    assert (phone.member, crew.league.sign_in_requests.count()) == (None, 0)


@pytest.mark.parametrize("approver", ["member", "owner"])
def test_the_code_lets_the_phone_in_as_the_same_member(crew, approver, request):
    phone, approver = NewPhone(crew).ask(), request.getfixturevalue(approver)
    assert phone.member is None
    assert phone.browser.get(phone.page + "?still-waiting").status_code == 204
    assert phone.code not in words(approver.get(crew.page("requests/")).text).replace("2026", "")
    assert "That phone is let in, as Bo." in answer(crew, approver, code=phone.code).text
    assert phone.browser.get(phone.page + "?still-waiting").status_code == 205
    assert phone.member == crew.member
    assert crew.league.members.count() == 2


def test_only_that_member_and_the_owners_see_a_request(crew, member, owner):
    cy = join_league(crew.league, crew.id("Cy"))
    others = [cy, join_league(crew.league), add_shared_device(crew.league, "The bar")]
    phone = NewPhone(crew).ask()
    for page in ("", "table/", "games/", "more/"):
        assert "A new phone asks to be you" in member.get(crew.page(page)).text
        assert "A new phone asks to be Bo" in words(owner.get(crew.page(page)).text)
        for other in others:
            assert "new phone" not in crew.client_as(other).get(crew.page(page)).text
    bos_page = member.get(crew.page("requests/"))
    for other in others:
        for said in ({}, {"member": other.pk}, {"refuse": 10**9}):
            reply = answer(crew, crew.client_as(other), bos_page, code=phone.code, **said)
            assert reply.status_code == 403
    assert phone.member is None


def test_a_member_cannot_let_a_phone_in_as_another_member_of_the_same_name(crew, member):
    merge_players(crew.league, crew.id("Ash"), crew.id("Bo"), crew.owner)
    phone = NewPhone(crew).ask()
    said = {"code": phone.code, "member": crew.owner.pk, "owners": crew.owner.pk}
    assert answer(crew, member, **said).status_code == 403
    answer(crew, member, code=phone.code)
    assert phone.member == crew.member


def test_an_owner_chooses_between_members_of_one_name_and_is_told_who_is_an_owner(crew, owner):
    merge_players(crew.league, crew.id("Ash"), crew.id("Bo"), crew.owner)
    phone = NewPhone(crew).ask()
    page = owner.get(crew.page("requests/"))
    assert (page.text.count('type="radio"'), page.text.count("It will be an owner")) == (2, 1)
    assert "Choose which member" in answer(crew, owner, code=phone.code).text
    answer(crew, owner, code=phone.code, member=crew.member.pk)
    assert phone.member == crew.member


def test_nobody_gives_ownership_without_having_been_told(crew, owner):
    phone, page = NewPhone(crew).ask(), owner.get(crew.page("requests/"))
    assert "It will be an owner" not in page.text
    set_owner(crew.member, True)
    page = answer(crew, owner, page, code=phone.code)
    assert "It will be an owner" in page.text
    assert phone.member is None
    answer(crew, owner, page, code=phone.code)
    assert phone.member.is_owner


def test_the_code_tells_the_real_phone_from_a_stranger_who_asked_too(crew, member):
    stranger, phone = NewPhone(crew).ask(), NewPhone(crew).ask()
    for typed in ("", "0000", phone.code[:3]):
        assert answer(crew, member, code=typed).status_code == 400
    in_arabic_digits = " ".join(chr(0x660 + int(digit)) for digit in phone.code)
    answer(crew, member, code=in_arabic_digits)
    assert (phone.member, stranger.member) == (crew.member, None)


def test_a_refusal_ends_the_requests_that_were_shown_and_no_later_one(crew, member):
    stranger = NewPhone(crew).ask()
    page = member.get(crew.page("requests/"))
    phone = NewPhone(crew).ask()
    refuse(crew, member, page)
    assert "Your request was refused." in stranger.look().text
    assert answer(crew, member, code=stranger.code).status_code == 400
    answer(crew, member, code=phone.code)
    assert (phone.member, stranger.member) == (crew.member, None)


def test_asking_twice_and_approving_twice_change_nothing(crew, member):
    phone = NewPhone(crew).ask()
    assert phone.code == phone.ask().code
    page = member.get(crew.page("requests/"))
    answer(crew, member, page, code=phone.code)
    assert "already been let in" in answer(crew, member, page, code=phone.code).text
    assert (phone.member, phone.member) == (crew.member, crew.member)
    assert keys.devices_of(crew.member).filter(name="iPhone").count() == 1


def test_a_request_lapses_and_can_be_made_again(crew, member, clock):
    phone = NewPhone(crew).ask()
    page = member.get(crew.page("requests/"))
    assert "new phone" in member.get(crew.page()).text
    clock.shift(timedelta(minutes=31))
    assert "new phone" not in member.get(crew.page()).text
    assert "has lapsed" in answer(crew, member, page, code=phone.code).text
    assert "Your request has lapsed" in phone.look().text
    answer(crew, member, code=phone.ask().code)
    assert phone.member == crew.member
    clock.shift(timedelta(days=2))
    clear_old_requests()
    assert not crew.league.sign_in_requests.exists()


@pytest.mark.parametrize(
    "change",
    [
        lambda crew: replace_link(crew.league, "invite_code"),
        lambda crew: remove_member(crew.member),
        lambda crew: claim_name(crew.member, crew.id("Cy")),
    ],
    ids=["invitation replaced", "member removed", "name given up"],
)
def test_a_request_ends_with_what_it_stood_on(crew, owner, change):
    phone = NewPhone(crew).ask()
    page = owner.get(crew.page("requests/"))
    change(crew)
    assert "new phone" not in owner.get(crew.page()).text
    assert answer(crew, owner, page, code=phone.code).status_code == 400
    assert phone.member is None


@pytest.mark.parametrize("has_come_in", [False, True])
def test_an_owner_who_let_their_own_phone_in_as_another_loses_it_when_removed(crew, has_come_in):
    rogue = join_league(crew.league, crew.id("Cy"))
    set_owner(rogue, True)
    phone = NewPhone(crew, "Ash").ask()
    answer(crew, crew.client_as(rogue), code=phone.code)
    if has_come_in:
        assert phone.member == crew.owner
    expel_member(rogue, Ticks(frozenset({"links"}), frozenset()), {})
    assert phone.member is None


def test_a_phone_that_was_signed_out_is_not_let_in_again_by_its_old_request(crew, member):
    phone = NewPhone(crew).ask()
    answer(crew, member, code=phone.code)
    assert phone.member == crew.member
    member.post(crew.page("you/devices/"))
    assert phone.member is None


def test_requests_are_limited_for_each_name_and_a_refusal_makes_no_room(crew, member, clock):
    assert all(NewPhone(crew).ask().code for _ in range(5))
    refuse(crew, member)
    assert "too many requests" in NewPhone(crew).ask().reply.text
    assert NewPhone(crew, "Ash").ask().code
    clock.shift(timedelta(minutes=61))
    assert NewPhone(crew).ask().code


def test_somebody_who_joined_again_by_mistake_becomes_their_old_self(crew, member):
    twin = join_league(crew.league, new_name="Bo 2")
    phone = NewPhone(crew, browser=crew.client_as(twin))
    assert "stop being Bo 2" in words(phone.look().text)
    answer(crew, member, code=phone.ask().code)
    assert phone.member == crew.member
    assert not Member.objects.get(pk=twin.pk).active


def test_an_owners_device_is_not_talked_into_becoming_somebody_else(crew, owner):
    phone = NewPhone(crew, browser=owner).ask()
    assert (phone.code, phone.member) == (None, crew.owner)
    assert not crew.league.sign_in_requests.exists()


def test_a_leagues_address_tells_an_outsider_how_to_get_in_and_not_whether_it_exists(crew, client):
    real, made_up = client.get(crew.page()), client.get("/l/no-such-league/table/")
    assert (real.status_code, real.content) == (made_up.status_code, made_up.content)
    assert dict(real.headers) == dict(made_up.headers)
    assert "Open the invitation" in real.text


def test_a_phone_that_missed_its_approval_can_ask_again(crew, member, clock):
    phone = NewPhone(crew).ask()
    answer(crew, member, code=phone.code)
    clock.shift(timedelta(minutes=31))
    answer(crew, member, code=phone.ask().code)
    assert phone.member == crew.member
