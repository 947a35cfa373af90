from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from spoofleague.announcements.events import message
from spoofleague.announcements.models import Delivery, Webhook
from standings.crowns.overrides import name_king
from standings.manage.deletion import delete_league
from standings.manage.forget.services import forget_player
from standings.models import Week
from standings.tallies.recounts import rebuild_standings
from tests.crew import Crew

LAST_WEEK, WEEK_BEFORE = "2026-03-04T12:00Z", "2026-02-25T12:00Z"


@pytest.fixture
def crew(clock, db):
    crew = Crew()
    crew.league.webhooks.create(url="https://chat.example/hook", format="json")
    return crew


def news():
    rows = Delivery.objects.order_by("pk")
    return [(row.type, row.data["player"]["name"], row.state) for row in rows]


def test_a_coronation_has_the_king_the_reason_and_the_weeks_table(crew, clock, settings):
    settings.PUBLIC_URL = "https://spoof.example"
    for loser in ("Bo", "Bo", "Ash"):
        crew.play("Ash Bo Cy", loser=loser)
    assert news() == []
    clock.shift(timedelta(weeks=1))
    king = crew.get("crown/")["king"]

    assert news() == [("king.crowned", "Bo", "pending")]
    data = Delivery.objects.get().data
    assert {field: data[field] for field in king} == king
    assert data["rows"] == crew.get("standings/", date="2026-03-11")["rows"]
    assert data["league"]["url"] == f"https://spoof.example/l/{crew.slug}/"


def test_a_king_who_keeps_the_crown_is_crowned_again_but_an_empty_week_is_silent(crew, clock):
    for _ in range(2):
        crew.play("Ash Bo", loser="Bo")
        clock.shift(timedelta(weeks=1))
    crew.get("crown/")
    clock.shift(timedelta(weeks=1))
    crew.get("crown/")
    assert news() == [("king.crowned", "Bo", "superseded"), ("king.crowned", "Bo", "pending")]


def test_a_first_king_by_a_late_game_and_a_new_one_by_a_correction_are_announced_as_that(crew):
    game = crew.play("Ash Bo", loser="Bo", at=LAST_WEEK)
    Delivery.objects.update(state="delivered")
    crew.api.patch(crew.route(f"games/{game.uuid}/"), {"loser": crew.id("Ash"), "revision": 1})
    assert news() == [("king.changed", "Bo", "delivered"), ("king.changed", "Ash", "pending")]


def test_a_named_king_is_announced_as_a_ruling(crew):
    crew.play("Ash Bo", loser="Bo", at=LAST_WEEK)
    name_king(crew.league, Week.objects.get().start, crew.id("Cy"), "A spoof-off", crew.owner)
    said = message(Delivery.objects.get(state="pending").payload)
    assert said.headline == "👑 The crown passes to Cy"
    assert "chosen by an owner" in said.detail


def test_older_weeks_rebuilds_and_games_that_change_nothing_are_silent(crew):
    crew.play("Ash Bo", loser="Bo", at=LAST_WEEK)
    crew.play("Ash Bo", loser="Bo", at=LAST_WEEK)
    crew.play("Ash Bo", loser="Ash", at=WEEK_BEFORE)
    rebuild_standings(crew.league)
    assert news() == [("king.changed", "Bo", "pending")]


def test_an_import_that_makes_a_king_is_silent(crew):
    crew.api.patch(crew.route(), {"announce_games": True})
    file = SimpleUploadedFile("games.csv", b"date,players,loser\n2026-03-04,Ash; Bo,Bo\n")
    reply = crew.api.post(crew.route("imports/"), {"file": file}, format="multipart")
    assert (reply.status_code, crew.kings()) == (200, {"2026-03-02": "Bo"})
    assert not Delivery.objects.exists()


def test_an_announcement_is_undone_with_its_cause(crew):
    with transaction.atomic():
        crew.play("Ash Bo", loser="Bo", at=LAST_WEEK)
        assert len(news()) == 1
        transaction.set_rollback(True)
    assert news() == []


def test_another_leagues_king_neither_reaches_nor_supersedes_ours(crew):
    crew.play("Ash Bo", loser="Bo", at=LAST_WEEK)
    Crew("C Shift").play("Ash Bo", loser="Ash", at=LAST_WEEK)
    assert news() == [("king.changed", "Bo", "pending")]


def test_logging_spends_no_query_on_announcements_by_default(crew):
    with CaptureQueriesContext(connection) as captured:
        crew.play("Ash Bo", loser="Bo")
    assert not [query for query in captured if "announcements_" in query["sql"]]


def test_each_game_is_announced_once_when_that_is_on(crew):
    crew.api.patch(crew.route(), {"announce_games": True})
    game = {"id": "0b0e7c1e-6f1c-4a54-9a53-3f2d7f0f6a11", "stake": "soda run"}
    game |= {"players": crew.ids("Ash Bo"), "loser": crew.id("Bo")}
    for _ in range(2):
        crew.api.post(crew.route("games/"), game)
    crew.play("Ash Cy", winner="Cy", kind="prize")

    stuck, won = (message(delivery.payload) for delivery in Delivery.objects.order_by("pk"))
    assert (stuck.headline, won.headline) == ("✊ Bo is stuck", "🏆 Cy wins")
    assert stuck.detail == "At stake: soda run\nAt the table in B Shift: Ash, Bo"


def test_a_game_that_is_undone_before_its_announcement_leaves_is_not_announced(crew):
    crew.api.patch(crew.route(), {"announce_games": True})
    undone, _ = crew.play("Ash Bo", "Bo"), crew.play("Ash Bo", "Ash")
    crew.api.delete(crew.route(f"games/{undone.uuid}/"))
    late = {"players": crew.ids("Cy Di"), "loser": crew.id("Di"), "played_at": LAST_WEEK}
    assert crew.api.post(crew.route("games/"), late | {"undo": True}).status_code == 201
    assert [row.data["loser"]["name"] for row in Delivery.objects.filter(state="pending")] == [
        "Ash"
    ]


def test_a_forgotten_person_leaves_the_stored_messages(crew):
    crew.api.patch(crew.route(), {"announce_games": True})
    crew.play("Ash Flo", loser="Flo", at=LAST_WEEK, stake="Flo's round")
    forget_player(crew.league, crew.id("Flo"))
    assert "Flo" not in str(list(Delivery.objects.values("data")))
    king = Delivery.objects.get(type="king.changed")
    assert message(king.payload).headline == "👑 The crown passes to Former player 1"


def test_deleting_a_league_takes_its_webhooks_and_deliveries(crew):
    crew.play("Ash Bo", loser="Bo", at=LAST_WEEK)
    delete_league(crew.league, "B Shift")
    assert (Webhook.objects.count(), Delivery.objects.count()) == (0, 0)
