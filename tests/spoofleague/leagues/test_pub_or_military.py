import pytest

from spoofleague.leagues.models import League
from tests.markup import squeezed

NEW = {"name": "The Dog and Duck", "time_zone": "UTC", "plays": "all_week"}


def test_the_start_page_asks_which_rules_with_pub_already_picked(db, client):
    page = squeezed(client.get("/"))
    assert "Which rules do you play?" in page
    assert ('value="pub" checked' in page, 'value="military" checked' in page) == (True, False)


@pytest.mark.parametrize(("said", "order"), [("pub", "pub"), ("military", "military"), ("", "pub")])
def test_the_answer_is_the_leagues_calling_order(db, client, said, order):
    client.post("/", NEW | {"calling_order": said})
    assert League.objects.get().calling_order == order


def test_a_refused_form_keeps_the_answer(db, client):
    reply = client.post("/", NEW | {"name": "", "calling_order": "military"})
    assert 'value="military" checked' in squeezed(reply)


def test_the_api_still_starts_a_league_with_military_order(db, client):
    reply = client.post("/api/v1/leagues/", {"name": "B Shift"}, content_type="application/json")
    assert reply.json()["calling_order"] == "military"
