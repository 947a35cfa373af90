"""One game logged from two phones, settled by two people in any order."""

from datetime import timedelta
from itertools import product
from uuid import uuid4

import pytest

from games.book.corrections import correct_game, restore_game, void_game
from games.models import Game
from standings.join.services import join_league


def flagged():
    return list(Game.objects.filter(duplicate_of__isnull=False, state="live").order_by("pk"))


@pytest.fixture
def copies(clock, crew):
    return crew.play("Ash Bo", "Bo"), crew.play("Ash Bo", "Bo", by=crew.member)


ACTS = ["void the first", "void the second", "same game", "rematch"]
# After these two acts, from pages opened before either: the games that count, and what the second
# person reads.
OUTCOMES = {
    ("void the first", "void the second"): (0, "The last copy is gone"),
    ("void the second", "void the first"): (0, "The last copy is gone"),
    ("same game", "void the first"): (0, "The last copy is gone"),
    ("void the first", "same game"): (1, "so this one stays"),
    ("void the first", "rematch"): (1, "so this one stays"),
    ("rematch", "same game"): (2, "already settled. A rematch: both games count"),
    ("rematch", "rematch"): (2, "both games count"),
    ("void the second", "same game"): (1, "so the game counts once"),
    ("void the second", "rematch"): (1, "so the game counts once"),
    ("same game", "same game"): (1, "so the game counts once"),
    ("same game", "rematch"): (1, "so the game counts once"),
}


@pytest.mark.parametrize("acts", list(product(ACTS, ACTS)), ids=" then ".join)
def test_whatever_the_order_the_second_person_is_told_what_counts(
    copies, crew, owner, member, acts
):
    first, second = (f"games/{game.uuid}" for game in copies)
    paths = [f"{first}/void/", f"{second}/void/", f"{second}/void-copy/", f"{second}/confirm/"]
    for phone, act in zip((owner, member), acts, strict=True):
        page = phone.post(crew.page(paths[ACTS.index(act)]), follow=True).text
    counted, told = OUTCOMES.get(acts, (1, "that copy still counts"))
    assert Game.objects.filter(state="live").count() == counted
    assert told in page
    assert ("both games count" in page) == (counted == 2)
    assert flagged() == []


def test_both_phones_are_asked_and_both_act_on_the_same_copy(copies, crew, owner):
    for game in copies:
        page = owner.get(crew.page(f"games/{game.uuid}/logged/")).text
        assert crew.page(f"games/{copies[1].uuid}/void-copy/") in page


def test_the_api_voids_a_copy_only_while_the_other_counts(copies, crew):
    first, second = copies
    route = crew.route(f"games/{second.uuid}/void-copy/")
    void_game(crew.league, first.uuid)
    assert crew.api.post(route).status_code == 409
    restore_game(crew.league, first.uuid)
    kept = crew.api.post(crew.route(f"games/{first.uuid}/void-copy/")).json()
    assert (kept["id"], crew.records()["Bo"]) == (str(second.uuid), (1, 1))


@pytest.mark.parametrize("corrected", [0, 1], ids=["the earlier", "the later"])
def test_a_game_corrected_into_a_duplicate_is_flagged_and_out_of_one_is_not(crew, corrected):
    losers = ["Ash", "Bo"] if corrected == 0 else ["Bo", "Ash"]
    games = [crew.play("Ash Bo", losers[0]), crew.play("Ash Bo", losers[1], by=crew.member)]
    correct_game(crew.league, games[corrected].uuid, 1, {"loser": crew.id("Bo")}, crew.owner)
    assert flagged() == [games[corrected]]
    correct_game(crew.league, games[1 - corrected].uuid, 1, {"loser": crew.id("Ash")}, crew.owner)
    assert flagged() == []


def test_voiding_the_game_that_two_copies_repeat_leaves_those_two_to_be_settled(crew):
    phones = {"00": crew.owner, "01": crew.member, "59": join_league(crew.league)}
    first, _, third = (
        crew.play("Ash Bo", "Bo", at=f"2026-01-05T{11 if minute == '59' else 12}:{minute}Z", by=by)
        for minute, by in phones.items()
    )
    void_game(crew.league, first.uuid)
    assert flagged() == [third]


def test_an_earlier_game_of_the_night_does_not_hide_the_loss_of_the_last_copy(
    clock, copies, crew, member
):
    void_game(crew.league, copies[1].uuid)
    clock.shift(timedelta(minutes=6))
    rematch = crew.play("Ash Bo", "Bo"), crew.play("Ash Bo", "Bo", by=crew.member)
    void_game(crew.league, rematch[0].uuid)
    page = member.post(crew.page(f"games/{rematch[1].uuid}/void/"), follow=True)
    assert "The last copy is gone" in page.text


def test_one_members_rematch_never_becomes_a_copy_of_their_own_game(copies, crew):
    crew.play("Ash Bo", "Bo", by=crew.member)
    void_game(crew.league, copies[0].uuid)
    assert flagged() == []


def test_a_game_that_was_logged_again_after_its_undo_is_not_called_lost(copies, crew, owner):
    for game in copies:
        void_game(crew.league, game.uuid)
    crew.play("Ash Bo", "Bo", note="with a note, this time")
    for game in copies:
        assert "that copy still counts" in owner.get(crew.page(f"games/{game.uuid}/")).text


def test_a_rematch_is_one_even_beside_a_game_that_was_undone(clock, crew, member):
    crew.play("Ash Bo", "Bo")
    clock.shift(timedelta(minutes=5))
    void_game(crew.league, crew.play("Ash Bo", "Bo").uuid)
    game = crew.play("Ash Bo", "Bo", by=crew.member)
    page = member.post(crew.page(f"games/{game.uuid}/confirm/"), follow=True)
    assert "both games count" in page.text


@pytest.mark.parametrize("undo_first", [False, True])
def test_an_undo_voids_its_game_whichever_of_the_two_arrives_first(crew, undo_first):
    game = {"id": str(uuid4()), "players": crew.ids("Ash Bo"), "loser": crew.id("Bo")}
    requests = [game, game | {"undo": True}][:: -1 if undo_first else 1]
    replies = [crew.api.post(crew.route("games/"), body) for body in requests]
    assert [reply.status_code for reply in replies] == [201, 200]
    assert replies[1].json()["voided"]
    assert replies[not undo_first].json()["last_copy"] is False
    assert crew.records() == {}
    history = crew.get(f"games/{game['id']}/history/")["results"]
    assert [entry["action"] for entry in history] == ["voided", "logged"]
