import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connections

from games.models import Game
from spoofleague.celery import app
from standings import tasks
from standings.crowns import services
from standings.crowns.signals import king_changed
from standings.models import Decision, Week
from tests.crew import Crew


@pytest.fixture(autouse=True)
def _tasks_run_in_place():
    app.conf.task_always_eager = True
    yield
    app.conf.task_always_eager = False


@pytest.fixture
def announced():
    heard = []

    def listen(week, coronation, **_):
        heard.append((week.king.name, coronation))

    king_changed.connect(listen)
    yield heard
    king_changed.disconnect(listen)


def at_once(count, work):
    start = threading.Barrier(count)

    def run(_):
        start.wait()
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_after_three_weeks_down_one_sweep_crowns_each_week(clock, crew, announced):
    # The games go in first, and the league is then put back to before they were played.
    league = crew.league
    clock.shift(timedelta(weeks=3))
    for day, loser in [(11, "Ash"), (18, "Bo"), (25, "Cy")]:
        crew.play("Ash Bo Cy", loser, at=f"2026-03-{day}T13:00Z")
    Week.objects.all().delete()
    league.save()
    announced.clear()
    tasks.sweep_leagues()
    assert [week.king.name for week in Week.objects.order_by("start")] == ["Ash", "Bo", "Cy"]
    assert announced == [("Cy", True)]


def test_racing_schedulers_crown_a_week_once(transactional_db, clock, crew, announced):
    crew.play("Ash Bo", "Bo")
    clock.shift(timedelta(weeks=1))
    stale = [crew.league for _ in range(6)]
    at_once(6, lambda: services.crown_due_weeks(stale.pop()))
    assert (Week.objects.count(), Decision.objects.count(), announced) == (1, 1, [("Bo", True)])


def test_racing_retries_make_one_game(transactional_db, crew):
    game = {"id": str(uuid4()), "players": [crew.id("Ash"), -1], "loser": -1, "newcomers": ["Dana"]}
    clients = [crew.api_as(crew.member) for _ in range(8)]
    codes = at_once(8, lambda: clients.pop().post(crew.route("games/"), game).status_code)
    assert sorted(codes) == [200] * 7 + [201]
    assert crew.records() == {"Ash": (1, 0), "Dana": (1, 1)}


def test_a_sweep_with_nothing_due_is_one_query(db, django_assert_num_queries):
    for _ in range(5):
        Crew()
    with django_assert_num_queries(1):
        tasks.sweep_leagues()


def test_an_error_in_one_league_stops_no_other(clock, db, monkeypatch):
    crews = [Crew() for _ in range(3)]
    for crew in crews:
        crew.play("Ash Bo", "Bo")
    clock.shift(timedelta(weeks=1))
    enthrone = services.enthrone

    def fail_in_the_first(league, cause):
        if league.slug == crews[0].slug:
            raise RuntimeError("broken")
        enthrone(league, cause)

    with monkeypatch.context() as broken:
        broken.setattr(services, "enthrone", fail_in_the_first)
        tasks.sweep_leagues()
    assert [crew.league.weeks.count() for crew in crews] == [0, 1, 1]
    tasks.sweep_leagues()
    assert [crew.league.weeks.count() for crew in crews] == [1, 1, 1]


def test_a_game_is_not_kept_if_its_week_cannot_be_re_decided(clock, crew, monkeypatch):
    monkeypatch.setattr(services, "choose_king", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    assert not Game.objects.exists()
