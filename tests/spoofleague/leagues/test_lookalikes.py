"""Wherever a name is typed, "Jose" does not become a second José without a word."""

from uuid import uuid4

import pytest
from django.http import HttpResponse
from django.test import Client

from games.players.services import update_player
from spoofleague.leagues.models import Player
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.text import likeness
from standings.join.services import claim_name
from tests.crew import Crew
from tests.games.championships.nights import Night
from tests.lookalikes import ALIKE, UNLIKE
from tests.markup import hidden_fields, words


@pytest.fixture
def crew(db):
    return Crew(players=["Ash", "Bo", "Cy", "Di", "Eve", "José"])


def names(crew):
    return {player.name for player in roster_of(crew.league).players}


def answer(browser, question, button):
    """Send the form of the button that has this name."""
    [form] = [part for part in question.text.split("<form") if f'name="{button}"' in part]
    value = "Jose" if button == "somebody_new" else "1"
    fields = hidden_fields(HttpResponse(form))
    return browser.post(question.request["PATH_INFO"], fields | {button: value})


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_names_that_differ_only_by_accents_spaces_or_punctuation_are_alike(one, other):
    assert likeness(one) == likeness(other)


@pytest.mark.parametrize(("one", "other"), UNLIKE)
def test_other_names_are_not(one, other):
    assert likeness(one) != likeness(other)


def _whiteboard(crew, owner):
    shown = hidden_fields(owner.get(crew.page("whiteboard/")))
    return crew.page("whiteboard/"), shown | {"name-new1": "Jose", "wins-new1": 3}


def _late_arrival(crew, owner):
    night = Night(crew, ["Ash", "Bo", "Cy", "Di", "Eve"], "Cup", table_size=4)
    return crew.page(f"championships/{night.id}/entrants/"), {"newcomer": "Jose"}


def _game(crew):
    return {"players": crew.ids("Ash Bo"), "decided": crew.id("Bo"), "newcomer": "Jose"}


BOXES = {
    "your name": lambda crew, _: (crew.page("you/name/"), {"new_name": "Jose"}),
    "players": lambda crew, _: (crew.page("players/"), {"name": "Jose"}),
    "rename": lambda crew, _: (crew.page(f"players/{crew.id('Eve')}/edit/"), {"name": "Jose"}),
    "log": lambda crew, _: (crew.page("log/"), {"id": uuid4(), **_game(crew)}),
    "correction": lambda crew, _: (
        crew.page(f"games/{crew.play('Ash Bo', 'Bo').uuid}/edit/"),
        {"revision": 1, **_game(crew)},
    ),
    "championship": lambda crew, _: (
        crew.page("championships/new/"),
        {
            "name": "Cup",
            "entrants": crew.ids("Ash Bo Cy"),
            "newcomers": "Di,Jose",
            "table_size": 4,
        },
    ),
    "late arrival": _late_arrival,
    "whiteboard": _whiteboard,
}


@pytest.mark.parametrize("box", BOXES)
def test_every_box_asks_and_adds_the_name_only_if_it_is_somebody_else(crew, owner, box):
    before = names(crew)
    question = owner.post(*BOXES[box](crew, owner))
    assert "Did you mean José?" in words(question.text)
    assert names(crew) == before
    assert answer(owner, question, "somebody_new").status_code == 302
    assert {"Jose", "José"} <= names(crew)


def test_a_rename_offers_no_yes_that_would_be_refused(crew, owner):
    question = words(owner.post(*BOXES["rename"](crew, owner)).text)
    assert "an owner can merge the two" in question
    assert "Yes, José" not in question


@pytest.mark.parametrize("box", [box for box in BOXES if box != "rename"])
def test_yes_means_the_player(crew, owner, box):
    before = names(crew)
    reply = answer(owner, owner.post(*BOXES[box](crew, owner)), "meant")
    assert names(crew) == before
    if box == "whiteboard":
        assert "José already has a row" in reply.text
    else:
        assert reply.status_code == 302


def test_on_the_invitation_yes_takes_a_free_name_and_leads_back_in_to_a_taken_one(crew):
    invitation = f"/join/{crew.league.invite_code}/"
    first, second = Client(), Client()
    reply = answer(first, first.post(invitation, {"new_name": "jose"}), "meant")
    assert (reply.url, crew.league.members.last().name) == (crew.page(), "José")
    reply = answer(second, second.post(invitation, {"new_name": "Jo-se"}), "meant")
    assert reply.url == f"{invitation}as/{crew.id('José')}/"


def test_an_archived_player_is_asked_about_and_ones_own_name_is_not(crew, member):
    claim_name(crew.member, crew.id("José"))
    own = crew.page(f"players/{crew.id('José')}/edit/")
    assert member.post(own, {"name": "Josè"}).status_code == 302
    update_player(crew.league, crew.id("Josè"), {"archived": True}, crew.owner)
    assert "Did you mean" in member.post(crew.page("players/"), {"name": "Jose"}).text


@pytest.mark.parametrize(
    ("button", "players"), [("meant", {"José", "Bo"}), ("somebody_new", {"José", "Jose", "Bo"})]
)
def test_the_start_page_asks_about_two_names_in_its_own_list(db, button, players):
    founder, league = Client(), {"name": "Pub", "time_zone": "UTC", "plays": "all_week"}
    question = founder.post("/", league | {"players": "José, Jose, Bo"})
    assert "Did you mean José?" in words(question.text)
    answer(founder, question, button)
    assert set(Player.objects.values_list("name", flat=True)) == players
