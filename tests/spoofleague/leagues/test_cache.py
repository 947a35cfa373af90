from datetime import timedelta
from threading import Barrier

import pytest
from django.db import transaction

from spoofleague.db.snapshots import snapshot, snapshot_paused
from spoofleague.leagues import cache
from spoofleague.leagues.cache import cached
from spoofleague.leagues.locks import writing
from spoofleague.leagues.models import League
from tests.crew import Crew
from tests.threads import on_another_connection, together


def ask(crew, work_out, what="part"):
    """As a GET does."""
    with snapshot():
        return cached(crew.league, what, work_out)


def test_a_value_is_kept_as_it_is_until_the_next_write_or_the_next_day(clock, crew):
    first = ask(crew, object)
    assert ask(crew, object) is first
    crew.play("Ash Bo", "Bo")
    second = ask(crew, object)
    clock.shift(timedelta(days=1))
    assert len({first, second, ask(crew, object)}) == 3


def test_each_league_and_each_language_has_its_own(crew, monkeypatch):
    assert ask(crew, lambda: None) is None
    assert ask(crew, object) is None
    assert ask(Crew("Day Shift"), lambda: "theirs") == "theirs"
    monkeypatch.setattr(cache, "get_language", lambda: "de")
    assert ask(crew, lambda: "unser") == "unser"


def test_many_who_ask_at_once_wait_for_the_first(transactional_db, monkeypatch):
    crew, worked, all_asking, entry_for = Crew(), [], Barrier(6), cache._entry_for

    def entry_once_all_ask(*args):
        entry = entry_for(*args)
        all_asking.wait(20)
        return entry

    def work_out():
        worked.append(crew.league.games.count())  # a query lets the other threads run
        return object()

    monkeypatch.setattr(cache, "_entry_for", entry_once_all_ask)
    assert len(set(together([lambda: ask(crew, work_out)] * 6))) == 1
    assert worked == [0]


def test_a_failure_is_not_kept(crew):
    with pytest.raises(ZeroDivisionError):
        ask(crew, lambda: 1 / 0)
    assert [ask(crew, lambda: "mended"), ask(crew, object)] == ["mended", "mended"]


def test_two_threads_that_each_need_the_others_part_both_finish(transactional_db):
    crew, both_working = Crew(), Barrier(2)

    def nested(outer, inner):
        def work_out():
            both_working.wait(20)
            return outer + ask(crew, lambda: inner, inner)

        return lambda: ask(crew, work_out, outer)

    assert [said[:2] for said in together([nested("a", "b"), nested("b", "a")])] == ["ab", "ba"]


def test_nothing_is_kept_or_given_inside_a_write(transactional_db):
    crew = Crew()
    kept = ask(crew, object)
    with transaction.atomic():
        assert ask(crew, object) is not kept
        with writing(crew.league):
            assert ask(crew, object) is not ask(crew, object)
        transaction.set_rollback(True)
    assert ask(crew, object) is kept


def test_nothing_is_kept_for_a_league_that_was_read_at_another_moment(transactional_db):
    crew = Crew()
    outside = crew.league
    assert cached(outside, "part", object) is not cached(outside, "part", object)
    with snapshot():
        assert cached(outside, "part", object) is not cached(outside, "part", object)
        before = crew.league
        with snapshot_paused():
            crew.play("Ash Bo", "Bo")
        assert cached(before, "part", object) is not cached(before, "part", object)


def test_a_slow_reader_sees_its_own_version_and_leaves_the_newer_one(transactional_db):
    crew = Crew()

    def games():
        return crew.league.games.count()

    with snapshot():
        slow = crew.league
        on_another_connection(lambda: (crew.play("Ash Bo", "Bo"), ask(crew, games)))
        assert cached(slow, "part", games) == 0
    assert ask(crew, object) == 1


def test_a_league_that_went_back_to_a_backup_is_kept_again(crew):
    version = crew.league.version
    crew.play("Ash Bo", "Bo")
    newer = ask(crew, object)
    League.objects.update(version=version)
    assert ask(crew, object) is ask(crew, object) is not newer


def test_only_so_many_leagues_and_so_many_parts_are_kept(crew, monkeypatch):
    monkeypatch.setattr(cache, "MOST_LEAGUES", 2)
    monkeypatch.setattr(cache, "MOST_ENTRIES", 1)
    idle, third = Crew("Day Shift"), Crew("Night Shift")
    ours, theirs = ask(crew, object), ask(idle, object)
    assert ask(crew, object, "more") is not ask(crew, object, "more")
    ask(third, object)
    assert ask(crew, object) is ours
    assert ask(idle, object) is not theirs
