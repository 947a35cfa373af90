import pytest
from rest_framework.test import APIClient

from spoofleague.leagues import keys
from spoofleague.leagues.services import remove_member
from standings.join.services import claim_name
from standings.manage.merge.services import merge_players

ME = "/api/v1/me/"


def test_a_token_learns_its_league_and_role(crew):
    reply = crew.api.get(ME)
    assert reply.json() == {
        "league": {"slug": crew.slug, "name": "B Shift"},
        "player": None,
        "owner": True,
        "read_only": False,
    }
    assert "private" in reply["Cache-Control"]


def test_a_members_read_only_token_follows_their_player_through_a_merge(crew):
    claim_name(crew.member, crew.id("Bo"))
    _, secret = keys.make_token(crew.member, "wall", read_only=True)
    merge_players(crew.league, crew.id("Bo"), crew.id("Cy"))
    me = APIClient(HTTP_AUTHORIZATION=f"Bearer {secret}").get(ME).json()
    assert me["player"] == {"id": crew.id("Cy"), "name": "Cy"}
    assert (me["owner"], me["read_only"]) == (False, True)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer spoof_wrong", "Basic YTpi"])
def test_no_token_or_a_wrong_one_is_401(db, header):
    reply = APIClient(HTTP_AUTHORIZATION=header).get(ME)
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer")


def test_a_cookie_is_401_since_a_browser_may_be_in_many_leagues(owner):
    assert owner.get(ME).status_code == 401


def test_a_removed_members_token_is_401(crew):
    theirs = crew.api_as(crew.member)
    remove_member(crew.member)
    assert theirs.get(ME).status_code == 401
