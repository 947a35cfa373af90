import re
from datetime import timedelta
from functools import partial

import pytest
from django.db import OperationalError
from django.utils import timezone

from benchmarks.services import wait_until
from games.models import Game
from spoofleague.leagues import keys, signup
from spoofleague.leagues.models import League
from spoofleague.web.heavy import heavy_work
from standings.exports.archive import reader
from standings.exports.archive import services as filling
from standings.exports.models import Restore
from standings.exports.restores import services
from standings.exports.restores.cleanup import clear_old_restores
from standings.manage.deletion import delete_league
from tests.markup import words
from tests.standings.exports.archive.conftest import crew_of
from tests.standings.exports.restores.conftest import (
    STRANGER,
    Browser,
    file_of,
    wait_for_restores,
)
from tests.threads import together

DONE = "Your league is restored"


def copy_of(crew):
    return League.objects.exclude(slug=crew.slug).get()


def code_on(page):
    return re.search(r'id="recovery-code">(.+?)<', page.text)[1]


def wait_until_stored():
    wait_until(lambda: Restore.objects.get().percent == 100, "the rows to be stored")


def test_the_start_page_restores_a_league_and_signs_its_owner_in(crew, archive):
    browser = Browser()
    assert 'action="/restore/"' in browser.get("/").text
    page, league = browser.restore(archive), copy_of(crew)
    assert f"{DONE} Games 3 Players 6 King Bo" in words(page.text)
    assert f"/join/{league.invite_code}/" in page.text
    assert keys.find_code(code_on(page)).member == league.members.get(is_owner=True)
    assert browser.get(f"{league.path}settings/").status_code == 200
    assert crew_of(league).records(period="all") == crew.records(period="all")


def test_the_progress_is_of_the_rows_that_are_stored(crew, archive, held, monkeypatch):
    monkeypatch.setattr(reader, "ROWS_A_BATCH", 2)
    browser = Browser()
    progress = browser.send(archive).url
    wait_until_stored()
    assert "Crowning the kings" in browser.get(progress).text
    rows = sum(len(archive[part]) for part in ("games", "activity", "weeks", "decisions"))
    assert Restore.objects.get().stored == rows
    Restore.objects.update(rows=4 * rows)
    assert "25% of the games and history" in browser.get(progress).text
    assert League.objects.count() == 1


def test_taps_at_one_moment_make_one_league(crew, archive):
    browser = Browser()
    replies = together([partial(browser.twin().send, archive) for _ in range(2)])
    wait_for_restores()
    assert len({reply.url for reply in replies}) == 1
    assert League.hidden_too.count() == 2


def test_a_lost_reply_gives_the_same_league_and_owner(crew, archive):
    browser = Browser()
    lost = browser.twin().restore(archive)
    page = browser.restore(archive)
    assert page.request["PATH_INFO"] == lost.request["PATH_INFO"]
    assert keys.find_code(code_on(page)).member.league == copy_of(crew)
    assert code_on(browser.restore(archive)) == code_on(page)


def test_somebody_who_left_finds_their_league_on_the_start_page_days_later(clock, crew, archive):
    browser = Browser()
    progress = browser.send(archive).url
    wait_for_restores()
    clock.shift(timedelta(days=3))
    clear_old_restores()
    assert progress in browser.get("/").text
    assert DONE in browser.get(progress, follow=True).text
    assert progress not in browser.get("/").text
    clock.shift(timedelta(hours=1))
    clear_old_restores()
    assert not Restore.objects.exists()


def test_no_other_browser_can_follow_it_in(crew, archive):
    progress = Browser().send(archive).url
    wait_for_restores()
    other, without_cookies = Browser(), Browser()
    without_cookies.cookies.clear()
    for browser in (other, without_cookies):
        assert browser.get(progress).status_code == 404
        assert progress not in browser.get("/").text
    assert Restore.objects.get().claimed_at is None


def test_after_signing_out_the_progress_page_is_no_way_back_in(crew, archive):
    browser = Browser()
    browser.restore(archive)
    league = copy_of(crew)
    browser.submit(f"{league.path}you/sign-out/", {"confirmed": "1"})
    assert "already restored. Sign in with a code" in browser.restore(archive).text
    assert browser.get(league.path).status_code == 404


def test_a_league_that_was_deleted_can_be_restored_again(crew, archive):
    browser = Browser()
    browser.restore(archive)
    delete_league(copy_of(crew), "B Shift")
    assert DONE in browser.restore(archive).text


def test_a_stranger_is_refused_before_the_body_is_read(crew, archive):
    browser = Browser(**STRANGER)
    assert "/restore/" not in browser.get("/").text
    assert browser.get("/restore/").status_code == 403
    reply = browser.send(archive)
    assert (reply.status_code, reply.wsgi_request._read_started) == (403, False)
    browser.cookies.load(dict([crew.cookie_for(crew.member)]))
    assert browser.send(archive).status_code == 403
    browser.cookies.load(dict([crew.cookie_for(crew.owner)]))
    assert DONE in browser.restore(archive).text


def test_a_form_from_another_site_is_refused(crew, archive):
    assert Browser().post("/restore/", file_of(archive)).status_code == 403


def test_the_printed_link_restores_one_league_even_if_the_reply_is_lost(crew, archive):
    delete_league(crew.league, "B Shift")
    archive["league"]["made_up"] = True
    link, browser = f"/?first={signup.make_first_league_code()}", Browser(**STRANGER)
    latecomer = Browser(**STRANGER)
    browser.get(link)
    latecomer.get(link)
    browser.twin().send(archive)
    wait_for_restores()
    assert DONE in browser.restore(archive).text
    assert latecomer.send(archive).status_code == 403
    assert League.objects.count() == 1


def test_damage_deep_in_the_file_is_named_as_text_and_leaves_nothing(clock, crew, archive):
    archive["activity"][-1]["action"] = "<b>"
    page = Browser().restore(archive)
    assert page.status_code == 400
    assert "the action &#x27;&lt;b&gt;&#x27; is unknown" in page.text
    assert (League.hidden_too.count(), Game.objects.count()) == (1, 3)
    clock.shift(timedelta(hours=1))
    clear_old_restores()
    assert not Restore.objects.exists()


def test_a_failure_of_the_database_is_told_and_the_file_can_be_sent_again(crew, archive):
    def fail(league):
        raise OperationalError("the connection was lost")

    browser = Browser()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(filling, "rebuild_standings", fail)
        assert "stopped before it was finished" in browser.restore(archive).text
    assert DONE in browser.restore(archive).text
    assert League.hidden_too.count() == 2


def test_a_restore_that_goes_silent_is_cleared_and_a_running_one_is_not(crew, archive, held):
    browser = Browser()
    progress = browser.send(archive).url
    wait_until_stored()
    clear_old_restores()
    assert League.hidden_too.count() == 2
    Restore.objects.update(touched_at=timezone.now() - timedelta(minutes=2))
    assert "stopped before it was finished" in browser.get(progress).text
    clear_old_restores()
    assert (League.hidden_too.count(), Game.objects.count()) == (1, 3)
    held.set()
    assert DONE in browser.restore(archive).text
    assert League.hidden_too.count() == 2


def test_a_long_restore_keeps_showing_life(crew, archive, held, monkeypatch):
    monkeypatch.setattr(services, "_SECONDS_BETWEEN_TOUCHES", 0.02)
    Browser().send(archive)
    wait_until_stored()
    Restore.objects.update(touched_at=timezone.now() - timedelta(minutes=2))
    assert wait_until(lambda: not Restore.objects.get().has_ended, "a touch")


def test_two_run_at_once_and_other_leagues_keep_a_turn(crew, archive, held):
    assert [Browser().send(archive).status_code for _ in range(3)] == [302, 302, 429]
    with heavy_work(crew.league.pk):
        crew.play("Ash Bo", "Bo")
    held.set()
    wait_for_restores()
    assert DONE in Browser().restore(archive).text


def test_a_form_with_no_file_asks_for_one(db):
    reply = Browser().submit("/restore/")
    assert (reply.status_code, "Choose a file first" in reply.text) == (400, True)


def test_the_importer_points_to_the_restore(crew, archive, owner):
    page = owner.post(crew.page("import/"), file_of(archive), follow=True)
    assert "is restored and not imported" in page.text
    assert 'href="/restore/"' in page.text
