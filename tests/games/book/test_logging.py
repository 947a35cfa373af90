import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from games.book.drafts import GameDraft
from games.models import Game
from standings.join.services import join_league
from tests.crew import Crew
from tests.markup import hidden_fields, squeezed


@pytest.fixture
def game(crew):
    return {"id": str(uuid4()), "players": crew.ids("Ash Bo Cy"), "loser": crew.id("Bo")}


def post(crew, body):
    return crew.api.post(crew.route("games/"), body)


def test_the_same_request_again_is_one_game_and_a_new_id_is_a_rematch(crew, game):
    first, again = post(crew, game), post(crew, game)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    assert first.json()["loser"] == {"id": crew.id("Bo"), "name": "Bo"}
    assert post(crew, game | {"loser": crew.id("Cy")}).status_code == 409
    assert post(crew, game | {"id": str(uuid4())}).status_code == 201
    assert crew.records()["Bo"] == (2, 2)


def test_a_retry_undoes_neither_a_correction_nor_a_void(crew, game):
    post(crew, game)
    route = crew.route(f"games/{game['id']}/")
    crew.api.patch(route, {"revision": 1, "loser": crew.id("Cy")})
    crew.api.delete(route)
    retry = post(crew, game)
    assert (retry.status_code, retry.json()["loser"]["name"], retry.json()["voided"]) == (
        200,
        "Cy",
        True,
    )
    assert crew.get("games/")["results"] == []
    assert len(crew.get("games/", voided="true")["results"]) == 1


def test_an_id_is_unique_only_within_its_league(crew, game):
    other = Crew()
    post(crew, game)
    theirs = game | {"players": other.ids("Ash Bo"), "loser": other.id("Bo")}
    assert post(other, theirs).status_code == 201


def test_the_fingerprint_of_a_request_never_changes():
    draft = GameDraft(players=[9, 4, 7], loser=7, stake="soda run")
    assert draft.fingerprint() == "546d66e8d9889a5eb4725a1004044bc4"


def test_a_wrong_clock_is_corrected_and_its_retry_is_still_the_same_game(clock, crew, game):
    game |= {"played_at": "2031-01-01T10:00:00Z", "sent_at": "2031-01-01T12:00:00Z"}
    assert post(crew, game).json()["played_at"].startswith("2026-03-11T10:00")
    assert post(crew, game | {"sent_at": "2031-01-01T12:30:00Z"}).status_code == 200


def test_a_time_with_no_offset_is_in_the_leagues_zone(db):
    crew = Crew(time_zone="America/New_York")
    game = {"players": crew.ids("Ash Bo"), "loser": crew.id("Bo")}
    for sent, stored in [
        ("2025-11-02T01:30", "01:30:00-04:00"),
        ("2025-03-09T02:30", "03:30:00-04:00"),
    ]:
        assert post(crew, game | {"played_at": sent}).json()["played_at"].endswith(stored)


def test_a_prize_game_has_one_winner_and_the_rest_lose(crew):
    post(crew, {"kind": "prize", "players": crew.ids("Ash Bo Cy"), "winner": crew.id("Cy")})
    assert crew.records() == {"Cy": (1, 0), "Ash": (1, 1), "Bo": (1, 1)}


def test_a_newcomer_is_added_once_and_only_with_a_good_game(crew, game):
    game |= {"players": [crew.id("Ash"), -1], "newcomers": ["Dana"]}
    assert post(crew, game).status_code == 400
    assert len(crew.get("players/")["results"]) == 6
    game["loser"] = -1
    codes = [post(crew, body).status_code for body in (game, game, game | {"id": str(uuid4())})]
    assert codes == [201, 200, 201]
    assert crew.records()["Dana"] == (2, 2)


BAD = [
    (lambda c: {"players": c.ids("Bo")}, "players", "from 2 to 30"),
    (lambda c: {"players": list(range(31))}, "players", "has 31"),
    (lambda c: {"players": c.ids("Bo Ash Bo")}, "players", "Bo is at the table twice"),
    (lambda c: {"players": [c.id("Bo"), Crew().id("Ash")]}, "players", "not in this league"),
    (lambda c: {"players": [c.id("Bo"), 10**30]}, "players", "not in this league"),
    (lambda c: {"players": "Bo"}, "players", "list"),
    (lambda c: {"loser": c.id("Di")}, "loser", "Di was not at the table"),
    (lambda c: {"loser": None}, "loser", "needs its loser"),
    (lambda c: {"kind": "prize"}, "loser", "has a winner"),
    (lambda c: {"played_at": timezone.now() + timedelta(minutes=11)}, "played_at", "future"),
    (lambda c: {"played_at": "1949-12-31T23:59:00Z"}, "played_at", "before 1950"),
    (lambda c: {"played_at": "0001-01-01T00:00:00+14:00"}, "played_at", "1950"),
    (lambda c: {"played_at": "9999-12-31T23:59:59-12:00"}, "played_at", "1950"),
    (lambda c: {"played_at": "2026-03-02"}, "played_at", "time of day"),
    (lambda c: {"played_at": "teatime"}, "played_at", "format"),
    (lambda c: {"note": "x" * 501}, "note", "500"),
    (lambda c: {"stake": "x" * 501}, "stake", "500"),
    (lambda c: {"note": "a\x1bb"}, "note", "control"),
    (lambda c: {"stake": "a\x00b"}, "stake", "Null"),
    (lambda c: {"amount": "-1"}, "amount", "0"),
    (lambda c: {"out_order": c.ids("Bo")}, "out_order", "never got out"),
    (lambda c: {"out_order": c.ids("Di")}, "out_order", "at the table"),
    (lambda c: {"id": "7"}, "id", "UUID"),
]


@pytest.mark.parametrize(("change", "field", "cause"), BAD)
def test_a_bad_game_names_the_field_and_the_cause(crew, game, change, field, cause):
    reply = post(crew, game | change(crew))
    assert reply.status_code == 400
    assert cause in reply.json()[field][0]
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        b"[]",
        b"null",
        b"{",
        b"\xff\xfe",
        b"[" * 100_000,
        b"9" * 5000,
        json.dumps({"note": "\ud800"}),
    ],
    ids=range(7),
)
def test_a_body_that_is_no_game_gets_a_400(crew, body):
    assert (
        crew.api.post(crew.route("games/"), body, content_type="application/json").status_code
        == 400
    )


def test_games_at_one_instant_are_paged_without_loss_or_repeat(crew):
    logged = [str(crew.play("Ash Bo", "Bo", at="2026-01-05T12:00Z").uuid) for _ in range(53)]
    first = crew.get("games/")
    second = crew.api.get(first["next"]).json()
    assert [game["id"] for game in first["results"] + second["results"]] == logged[::-1]
    assert second["next"] is None
    assert "cursor" in crew.api.get(crew.route("games/?cursor=x")).json()


def test_a_form_sent_again_asks_whether_it_was_a_rematch(crew, member):
    form = {"id": uuid4(), "players": crew.ids("Ash Bo"), "decided": crew.id("Bo")}
    assert "is stuck" in member.post(crew.page("log/"), form, follow=True).text
    for again in (form, form | {"decided": crew.id("Ash")}):
        page = member.post(crew.page("log/"), again)
        assert "Already logged. Was this a rematch?" in page.text
    assert Game.objects.count() == 1
    member.post(crew.page("log/"), dict(page.context["again"].data.lists()))
    assert crew.records() == {"Ash": (2, 1), "Bo": (2, 1)}


@pytest.mark.parametrize("keeps_tab", [True, False])
def test_same_table_again_shows_what_it_carries_without_javascript(db, keeps_tab):
    crew = Crew(keeps_tab=keeps_tab)
    game = crew.play("Ash Bo", "Bo", amount_cents=2000)
    page = squeezed(crew.client_as(crew.member).get(crew.page(f"log/?again={game.uuid}")))
    assert ("20.00" in page, '<details id="extras" open>' in page) == (keeps_tab, keeps_tab)


def test_a_refused_form_keeps_everything_that_was_typed(crew, member):
    form = {"id": uuid4(), "players": crew.ids("Ash"), "decided": crew.id("Bo")}
    typed = {
        "newcomer": "Dana",
        "stake": "chips",
        "note": "in the rain",
        "played_at": "2026-01-05T12:00",
    }
    page = member.post(crew.page("log/"), form | typed)
    assert page.status_code == 400
    assert "Bo was not at the table" in page.text
    assert all(text in page.text for text in typed.values())
    assert squeezed(page).count(" checked><span>") == 2


@pytest.mark.parametrize(
    ("table", "minutes", "other_member", "flagged"),
    [
        ("Cy Bo Ash", 14, True, True),
        ("Cy Bo Ash", 16, True, False),
        ("Cy Bo Ash", 1, False, False),
        ("Bo Ash", 1, True, False),
    ],
)
def test_the_same_game_from_another_phone_is_saved_and_flagged(
    clock, crew, table, minutes, other_member, flagged
):
    crew.play("Ash Bo Cy", "Bo")
    clock.shift(timedelta(minutes=minutes))
    second = crew.play(table, "Bo", by=crew.member if other_member else crew.owner)
    assert crew.get(f"games/{second.uuid}/")["possible_duplicate"] == flagged
    assert crew.records()["Bo"] == (2, 2)


@pytest.mark.parametrize(("tap", "games"), [("void", 1), ("confirm", 2)])
def test_one_tap_settles_a_possible_duplicate(crew, member, tap, games):
    crew.play("Ash Bo", "Bo")
    second = crew.play("Ash Bo", "Bo", by=crew.member)
    assert "Possible duplicate" in member.get(crew.page(f"games/{second.uuid}/logged/")).text
    for _ in range(4):
        crew.play("Cy Di", "Di")
    assert "in the book twice" in member.get(crew.page()).text
    member.post(crew.page(f"games/{second.uuid}/{tap}/"))
    assert crew.records()["Bo"] == (games, games)
    assert "in the book twice" not in member.get(crew.page()).text


def test_voiding_the_second_of_three_copies_leaves_the_third_flagged(crew):
    phones = [crew.owner, crew.member, join_league(crew.league)]
    _, second, third = (crew.play("Ash Bo", "Bo", by=phone) for phone in phones)
    crew.api.delete(crew.route(f"games/{second.uuid}/"))
    assert crew.get(f"games/{third.uuid}/")["possible_duplicate"]


def test_a_post_without_the_final_slash_is_sent_on_as_a_post(crew, game):
    assert crew.api.post(crew.route("games"), game).status_code == 308


def test_a_form_sent_twice_can_be_logged_as_a_rematch_from_the_page_that_asks(crew, member):
    form = {"id": uuid4(), "players": crew.ids("Ash"), "newcomer": "Dana", "decided": -1}
    member.post(crew.page("log/"), form)
    question = member.post(crew.page("log/"), form | {"decided": crew.id("Ash")})
    assert member.post(crew.page("log/"), hidden_fields(question)).status_code == 302
    assert crew.records() == {"Ash": (2, 1), "Dana": (2, 1)}
