"""A second phone, with the first one or only an owner's to let it in."""

import pytest
from playwright.sync_api import expect

from spoofleague.leagues import keys
from standings.join.services import claim_name
from tests.crew import Crew

pytestmark = pytest.mark.browser


@pytest.fixture
def crew(transactional_db):
    crew = Crew(players=["Ash", "Bo", "José"])
    claim_name(crew.member, crew.id("José"))
    return crew


def at_home(phone, crew, member):
    page = phone(crew, member)
    page.goto(crew.page())
    return page


def ask(page, crew):
    """Gives the code that the page then shows."""
    page.get_by_role("button", name="That's me, on a new phone").tap()
    return page.locator("#code").inner_text()


def ask_from_the_invitation(page, crew):
    page.goto(f"/join/{crew.league.invite_code}/")
    page.get_by_role("button", name="José").tap()
    return ask(page, crew)


def let_in(page, code):
    page.get_by_label("The code on the new phone").fill(code)
    page.get_by_role("button", name="Let it in").tap()


def test_a_member_gets_back_in_with_no_owner_present(phone, crew):
    old, new = at_home(phone, crew, crew.member), phone()
    new.goto(crew.page())
    expect(new.get_by_role("heading", name="How to get in")).to_be_visible()
    new.goto(f"/join/{crew.league.invite_code}/")
    new.get_by_label("Add your name").fill("Jose")
    new.get_by_role("button", name="That's me").tap()
    new.get_by_role("button", name="Yes, José").tap()
    code = ask(new, crew)
    new.reload()
    expect(new.locator("#code")).to_have_text(code)

    old.get_by_role("link", name="A new phone asks to be you").tap()
    let_in(old, code)
    expect(new.get_by_text("You're back in, as José.")).to_be_visible()
    expect(old.get_by_text("That phone is let in")).to_be_visible()
    expect(old.locator("#asking")).to_have_count(0)
    assert (keys.devices_of(crew.member).count(), crew.league.members.count()) == (2, 2)


def test_a_member_gets_back_in_with_only_an_owner(phone, crew):
    owners, new = at_home(phone, crew, crew.owner), phone()
    code = ask_from_the_invitation(new, crew)
    owners.get_by_role("link", name="A new phone asks to be José").tap()
    let_in(owners, code)
    expect(new.get_by_text("You're back in, as José.")).to_be_visible()
    assert keys.devices_of(crew.member).get().made_by == crew.owner


def test_a_wrong_request_is_refused(phone, crew):
    old, owners = at_home(phone, crew, crew.member), at_home(phone, crew, crew.owner)
    stranger = phone()
    ask_from_the_invitation(stranger, crew)
    expect(owners.locator("#asking")).to_be_visible()
    old.locator("#asking").tap()
    let_in(old, "0000")
    expect(old.get_by_role("alert")).to_contain_text("Nobody was let in")
    old.get_by_role("button", name="Refuse").tap()
    expect(stranger.get_by_role("alert")).to_have_text("Your request was refused.")
    expect(owners.locator("#asking")).to_have_count(0)
    assert stranger.goto(crew.page()).status == 404
