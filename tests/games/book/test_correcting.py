from uuid import uuid4

import pytest

from games.book.forms import CorrectionForm
from games.models import Game
from standings.manage.forget.services import forget_player
from standings.manage.league_settings import update_league
from standings.manage.merge.services import merge_players


@pytest.fixture
def game(clock, crew):
    return crew.play("Cy Ash Bo", "Bo", stake="two\nlines", note="a\nb", out_order=crew.ids("Ash"))


def form_for(crew, game, **changes):
    """What a browser sends from the correction page."""
    shown = CorrectionForm.initial_for(crew.league, game)
    as_sent = {
        "players": sorted(shown["players"]),
        "played_at": f"{shown['played_at']:%Y-%m-%dT%H:%M}",
        "stake": shown["stake"].replace("\n", ""),
        "note": shown["note"].replace("\n", "\r\n"),
        "amount": "",
    }
    return shown | as_sent | changes


def test_saving_an_unchanged_form_changes_nothing(crew, member, game):
    before = list(Game.objects.values())
    page = member.post(crew.page(f"games/{game.uuid}/edit/"), form_for(crew, game), follow=True)
    assert "Nothing to change" in page.text
    assert list(Game.objects.values()) == before
    assert game.history.count() == 1


def test_the_page_carries_what_it_showed_through_a_refusal(crew, member, game):
    path, form = crew.page(f"games/{game.uuid}/edit/"), form_for(crew, game, decided=crew.id("Flo"))
    shown = f'name="shown" value="{form["shown"]}"'
    assert shown in member.get(path).text
    update_league(crew.league, {"time_zone": "Asia/Tokyo"})
    assert shown in member.post(path, form).text
    assert shown in member.post(path, form | {"add": "", "newcomer": "Gus"}).text


def test_the_second_of_two_editors_is_shown_the_first_ones_change(crew, owner, member, game):
    path = crew.page(f"games/{game.uuid}/edit/")
    owner.post(path, form_for(crew, game, decided=crew.id("Cy")))
    second = member.post(path, form_for(crew, game, note="mine"))
    assert second.status_code == 409
    assert "<del><bdi>Bo</bdi> was stuck</del> → <ins><bdi>Cy</bdi> was stuck</ins>" in second.text
    assert "mine</textarea>" in second.text
    assert "did not play" not in second.text
    assert Game.objects.get().note == "a\nb"
    carried = second.context["form"].initial
    assert (carried["decided"], carried["note"], carried["revision"]) == (crew.id("Cy"), "mine", 2)


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        ("Ash Bo Cy Di", "Ash Bo Cy Eve", "Ash Bo Cy Di Eve"),
        ("Ash Bo Cy Di", "Ash Bo", "Ash Bo Di"),
        ("Ash Bo", "Ash Bo Cy Eve", "Ash Bo Eve"),
        ("Ash Bo Cy Gus", "Ash Bo Cy Gus", "Ash Bo Cy Gus"),
        ("Ash Bo Cy Gus", "Ash Bo Cy Hal", "Ash Bo Cy Gus Hal"),
    ],
)
def test_two_editors_changes_to_the_table_add_up(game, crew, owner, member, first, second, both):
    def typed(table):
        return form_for(crew, game, players=[], newcomer=table.replace(" ", ","))

    path, late = crew.page(f"games/{game.uuid}/edit/"), typed(second)
    if "Gus" in second:  # as the script sends a name that was new when it was typed
        late = typed("Ash Bo Cy") | {"players": [-1], "newcomers": ["Gus"]}
    owner.post(path, typed(first))
    stale = member.post(path, late)
    assert f'name="shown_players" value="{crew.id("Ash")}"' in stale.text
    names = [getattr(chip["player"], "name", chip["player"]) for chip in stale.context["chips"]]
    assert len(names) == len(set(names))
    carried = stale.context["form"].initial
    member.post(path, {field: value for field, value in carried.items() if value is not None})
    assert sorted(crew.records()) == both.split()


@pytest.mark.parametrize("step", [1, -1])
def test_two_edits_that_leave_the_stuckee_without_a_seat_say_so(game, crew, owner, member, step):
    path = crew.page(f"games/{game.uuid}/edit/")
    first, second = [{"players": crew.ids("Ash Bo")}, {"decided": crew.id("Cy")}][::step]
    owner.post(path, form_for(crew, game, **first))
    reply = member.post(path, form_for(crew, game, **second))
    assert "<bdi>Cy</bdi> has the result but did not play" in reply.text


def test_a_form_left_open_over_a_change_of_time_zone_does_not_move_the_game(crew, member, game):
    form = form_for(crew, game, note="mine")
    update_league(crew.league, {"time_zone": "Asia/Tokyo"})
    member.post(crew.page(f"games/{game.uuid}/edit/"), form)
    assert Game.objects.values_list("played_at", "note").get() == (game.played_at, "mine")


@pytest.mark.parametrize("table", ["Ash Bo Cy", "Ash Bo Cy Eve"])
def test_a_form_left_open_over_a_merge_keeps_the_merged_player(crew, member, game, table):
    form = form_for(crew, game, players=crew.ids(table), decided=crew.id("Cy"))
    merge_players(crew.league, crew.id("Cy"), crew.id("Di"))
    reply = member.post(crew.page(f"games/{game.uuid}/edit/"), form)
    seated = {chip["player"].name for chip in reply.context["chips"] if chip["seated"]}
    assert (reply.status_code, seated) == (409, set(table.replace("Cy", "Di").split()))
    assert reply.context["decided"] == str(crew.id("Di"))


def test_a_form_left_open_does_not_bring_a_forgotten_name_back(crew, member):
    game = crew.play("Ash Bo", "Bo", note="Ash cheated")
    form = form_for(crew, game, stake="tea")
    forget_player(crew.league, crew.id("Ash"))
    reply = member.post(crew.page(f"games/{game.uuid}/edit/"), form)
    assert reply.status_code == 409
    assert "Ash" not in reply.text
    carried = reply.context["form"].initial
    assert (carried["note"], carried["stake"]) == ("Former player 1 cheated", "tea")


def test_a_patch_needs_the_revision_that_it_saw(crew, game):
    route = crew.route(f"games/{game.uuid}/")
    assert "revision" in crew.api.patch(route, {"note": "x"}).json()
    assert crew.api.patch(route, {"revision": 1, "note": "x"}).json()["revision"] == 2
    assert crew.api.patch(route, {"revision": 1, "note": "y"}).status_code == 409


def test_a_correction_passes_the_same_checks(crew, game):
    route = crew.route(f"games/{game.uuid}/")
    assert "loser" in crew.api.patch(route, {"revision": 1, "players": crew.ids("Ash Cy")}).json()
    assert "winner" in crew.api.patch(route, {"revision": 1, "kind": "prize"}).json()
    assert Game.objects.get().revision == 1


def test_a_forfeit_game_can_become_a_prize_game(crew, game):
    changes = {"revision": 1, "kind": "prize", "winner": crew.id("Ash")}
    assert crew.api.patch(crew.route(f"games/{game.uuid}/"), changes).json()["loser"] is None
    assert crew.records() == {"Ash": (1, 0), "Bo": (1, 1), "Cy": (1, 1)}


def test_an_order_out_that_contradicts_the_new_result_goes(crew, game):
    changes = {"revision": 1, "loser": crew.id("Ash")}
    assert crew.api.patch(crew.route(f"games/{game.uuid}/"), changes).json()["out_order"] is None


def test_history_says_who_changed_what_and_a_double_tap_adds_nothing(crew, member, game):
    api, route = crew.api_as(crew.member), crew.route(f"games/{game.uuid}/")
    api.patch(route, {"revision": 1, "stake": "chips"})
    assert [api.delete(route).status_code for _ in range(2)] == [204, 204]
    assert crew.records() == {}
    assert [api.post(f"{route}restore/").status_code for _ in range(2)] == [200, 200]
    history = crew.get(f"games/{game.uuid}/history/")["results"]
    assert [(entry["by"], entry["action"]) for entry in history] == [
        ("Member 2", "restored"),
        ("Member 2", "voided"),
        ("Member 2", "corrected"),
        ("The founder", "logged"),
    ]
    assert history[2]["changes"] == [{"what": "Stake", "before": "two\nlines", "after": "chips"}]
    assert crew.get("activity/")["results"] == history
    assert "<ins><bdi>chips</bdi></ins>" in member.get(crew.page("activity/")).text


def test_a_bad_correction_that_leaves_the_result_alone_drops_no_rounds(crew):
    game = crew.play("Ash Bo", rounds=[{"out": crew.id("Ash")}])
    changes = {"revision": 1, "loser": crew.id("Bo"), "first_caller": 99999}
    assert "first_caller" in crew.api.patch(crew.route(f"games/{game.uuid}/"), changes).json()


def test_a_member_who_opens_a_game_that_is_gone_is_not_told_to_sign_in(crew, member, client):
    path = crew.page(f"games/{uuid4()}/edit/")
    inside, outside = member.get(path), client.get(path)
    assert (inside.status_code, outside.status_code) == (404, 404)
    assert ("Back to the league" in inside.text, "Sign in" in inside.text) == (True, False)
    assert ("Back to the league" in outside.text, "Sign in" in outside.text) == (False, True)
