"""Every page and route, found from the URL configuration so that none can be left out."""

import pytest
from django.db import connection, transaction
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import resolve
from rest_framework.response import Response

from spoofleague.api.base import LeagueRoute
from spoofleague.leagues import keys
from tests.crew import Crew
from tests.furnishing import addresses, body_of, furnish, methods_of, readable

pytestmark = pytest.mark.postgresql

ALL, WRITES = "GET POST PUT PATCH DELETE", "POST PUT PATCH DELETE"
# What a plain member may not do. Anything of a league that is not listed, they may.
OWNERS_ONLY = {
    ALL: """welcome new_recovery_code replace_invite replace_board_link members change_member
        tokens revoke_token settings delete_league merge_player forget_player withdraw_king
        edit_player webhooks remove_webhook test_webhook announce_games imports import
        import_skipped undo_import remove_season clear_tab api_tokens api_token api_merge_player
        api_forget_player api_webhooks api_webhook api_deliveries api_test_webhook api_imports
        api_undo_import api_clear_tab api_export_json whiteboard guest regular start_championship
        delete_championship withdraw_entrant api_entrant shared_device restored""",
    WRITES: """week seasons season api_league api_week api_player api_seasons api_season
        api_championships api_championship""",
}
MARKUP = "<img src=x>\"'&"


@pytest.fixture(autouse=True)
def _loopback_webhooks(settings):
    settings.PRIVATE_WEBHOOKS, settings.RATE_LIMITS = True, False


def status(visitor, method, path):
    with transaction.atomic():
        cookies = {name: cookie.value for name, cookie in visitor.cookies.items()}
        reply = visitor.generic(method, path, "{}", "application/json")
        body_of(reply)
        visitor.cookies.clear()
        visitor.cookies.load(cookies)
        transaction.set_rollback(True)
    return reply.status_code


def test_every_route_answers_owner_member_outsider_and_stranger_as_their_roles_say(clock, db):
    crew, ids = furnish()
    elsewhere = Crew("Day Shift")
    stranger = elsewhere.client_as(elsewhere.owner)
    # Their own league's key, under this league's cookie name.
    stranger.cookies[f"league_{crew.slug}"] = keys.make_device_key(elsewhere.owner)
    owner, member = crew.client_as(crew.owner), crew.client_as(crew.member)
    outsider, their_token = Client(), elsewhere.api

    wrong, walked = [], 0
    for address in addresses():
        if "<slug:slug>" not in address.pattern:
            continue
        path, is_api = address.filled(ids), address.pattern.startswith("api/")
        shut = {401} if is_api else {404}
        allowed = {200, 201, 204, 302, 400, 405, 409, 415}
        for method in methods_of(address):
            listed = any(method in m and address.name in n.split() for m, n in OWNERS_ONLY.items())
            expected = [
                ("owner", owner, allowed),
                ("member", member, {403} if listed else allowed),
                ("outsider", outsider, shut),
                ("stranger", stranger, shut),
                ("stranger's token", their_token, {404}),
            ]
            walked += 1
            wrong += [
                f"{who}: {method} {address.name} gave {got}"
                for who, visitor, statuses in expected
                if (got := status(visitor, method, path)) not in statuses
            ]
    assert wrong == []
    assert walked > 150


def test_an_owner_of_one_league_finds_nothing_of_another_by_its_id(clock, db):
    _, theirs = furnish()
    mine = Crew("Day Shift", keeps_tab=True)
    owner = mine.client_as(mine.owner)
    mixed = theirs | {"slug": mine.slug, "join": mine.league.invite_code}
    found = [
        f"{method} {address.name} gave {got}"
        for address in addresses()
        if "_id>" in address.pattern
        for method in methods_of(address)
        if (got := status(owner, method, address.filled(mixed))) not in (404, 405)
    ]
    assert found == []


def test_what_people_type_stays_text_on_every_page(clock, db):
    crew, ids = furnish(lambda word: f"{word}{MARKUP}")
    owner, escaped = crew.client_as(crew.owner), 0
    for path in readable(ids):
        reply = (Client() if "/join/" in path else owner).get(path)
        assert "<img" not in str(reply.headers), path
        if "html" in reply.get("Content-Type", ""):
            assert "<img src=x" not in reply.text, path
            escaped += "&lt;img src=x&gt;" in reply.text
    assert escaped > 30


def test_no_page_or_route_runs_more_queries_as_the_games_grow(clock, db):
    crew, ids = furnish()
    owner = crew.client_as(crew.owner)

    def queries():
        counts = {}
        crew.play("Ash Bo Cy", "Cy")
        for path in readable(ids):
            with CaptureQueriesContext(connection) as captured:
                body_of(owner.get(path))
            counts[path] = len(captured)
        return counts

    queries()
    few = queries()
    for month in range(1, 13):
        crew.play("Ash Bo Cy Di", "Di", f"2025-{month:02}-{month:02}T12:00Z", stake="tea")
    assert {path: (few[path], many) for path, many in queries().items() if many > few[path]} == {}


def test_the_busiest_paths_run_few_queries(clock, crew, member, django_assert_num_queries):
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    game, route, home = (
        {"players": crew.ids("Ash Bo"), "loser": crew.id("Bo")},
        crew.route("games/"),
        crew.page(),
    )
    with django_assert_num_queries(11 + 2):  # the test's transaction adds a savepoint
        crew.api.post(route, game)
    with django_assert_num_queries(9):
        member.get(home)
    with django_assert_num_queries(2):
        member.get(home)


def test_a_route_that_names_no_permission_is_for_owners_only(crew):
    class Forgetful(LeagueRoute):
        def get(self, request):
            return Response()

    def answer_to(member):
        token = {"Authorization": f"Bearer {keys.make_token(member, 'test')[1]}"} if member else {}
        request = RequestFactory().get(crew.route(), headers=token)
        request.resolver_match = resolve(crew.route())
        return Forgetful.as_view()(request, slug=crew.slug).status_code

    visitors = [crew.owner, crew.member, None, Crew("Day Shift").owner]
    assert [answer_to(visitor) for visitor in visitors] == [200, 403, 401, 404]
