"""Logging and the offline queue in WebKit, since half the phones are iPhones."""

import pytest

from games.models import Game
from spoofleague.leagues.roster import roster_of
from tests.browser.screens import QUEUED, held_replies

pytestmark = pytest.mark.browser
ALL_KEPT = "return caches.match('../how-to-play/').then(Boolean)"  # from the log page
ID_AT = "return document.elementsFromPoint(...arguments).find(({ id }) => id !== 'shield').id"
KEEP_READING = """const site = document.querySelector("script[src$='/tray.js']").src;
return import(new URL("queue.js", site)).then(({ entries }) => {
  const read = () => entries().then(read);
  for (let reader = 0; reader < 20; reader++) read();
});"""
SELECTING = """const name = document.querySelector("#chips .chip bdi");
return getComputedStyle(name).getPropertyValue("-webkit-user-select");"""
VERDICT = "#verdicts button"


@pytest.fixture
def phone(webkit_phone, crew):
    """The log screen, on a phone that has been here before."""
    webkit_phone.open(crew.page("log/"))
    webkit_phone.wait_for(lambda: webkit_phone.run(ALL_KEPT), "the pages to be kept")
    return webkit_phone


def seat(phone, names):
    phone.shows("form.live #clear")
    for name in names.split():
        phone.tap("#chips .chip", name)


def seated(phone):
    return phone.texts("#chips .chip:has(:checked)")


def stick(phone, name):
    phone.tap(VERDICT, name)
    phone.shows("#outcome h1", f"{name} is stuck")


def the_book_holds(phone, crew, *stuckees):
    """Once the phone has nothing left to send, these are the games that count, oldest first."""
    phone.wait_for(lambda: phone.run(f"return ({QUEUED})()") == 0, "the queue to empty")
    games = Game.objects.filter(state="live").order_by("played_at", "pk")
    assert [roster_of(crew.league)[game.decided].name for game in games] == list(stuckees)


def out_of_reach(environ, respond):
    return "503 Away", [], b""


def test_a_game_is_confirmed_before_the_server_answers_and_then_has_its_news(phone, crew, site):
    seat(phone, "Ash Bo Cy")
    with held_replies(site):
        stick(phone, "Bo")
        phone.shows("#outcome", "Kept on this phone")
    phone.shows("#outcome", "Saved")
    phone.shows("#heir-news", "Bo is now next")
    the_book_holds(phone, crew, "Bo")
    assert Game.objects.get().lineup == crew.ids("Ash Bo Cy")


def test_same_table_again_keeps_the_prize_and_the_stake(phone, crew):
    seat(phone, "Ash Di")
    phone.tap(".kind label", "One winner")
    phone.tap("#terms")
    phone.type("[name=stake]", "tea")
    phone.tap(VERDICT, "Di")
    phone.tap("#again")
    phone.shows("#terms", "For tea")
    phone.tap(VERDICT, "Ash")
    phone.shows("#outcome h1", "Ash wins the prize")
    the_book_holds(phone, crew, "Di", "Ash")
    games = [(game.lineup, game.kind, game.stake) for game in Game.objects.all()]
    assert games == [(crew.ids("Ash Di"), "prize", "tea")] * 2


def test_undo_voids_the_game_and_brings_back_its_table(phone, crew):
    seat(phone, "Ash Bo")
    stick(phone, "Bo")
    phone.shows("#heir-news")
    phone.tap("#undo-game")
    phone.shows("#verdict-hint", "That game is undone")
    assert seated(phone) == ["Ash", "Bo"]
    the_book_holds(phone, crew)
    assert Game.objects.get().voided


def test_back_and_a_reload_show_what_became_of_a_newcomers_game_and_never_its_form(phone, crew):
    phone.open(crew.page())
    phone.tap(".dock .log")
    seat(phone, "Ash")
    phone.type("[name=newcomer]", "Dana")
    phone.tap("[name=add][value='1']")
    stick(phone, "Dana")
    phone.shows("#heir-news")
    phone.browser.refresh()
    phone.shows("#outcome", "Saved")
    phone.browser.back()
    phone.shows("#heir", "Dana")
    phone.browser.forward()
    phone.shows("#outcome h1", "Dana is stuck")
    assert phone.texts(VERDICT) == []
    the_book_holds(phone, crew, "Dana")
    assert crew.records() == {"Ash": (1, 0), "Dana": (1, 1)}


def test_a_page_that_is_left_while_it_reads_the_queue_holds_up_no_game(phone, crew):
    seat(phone, "Ash Bo")
    stick(phone, "Bo")
    phone.shows("#heir-news")
    phone.tap("#confirmation a", "See the crown")
    phone.shows("#heir", "Bo")
    phone.run(KEEP_READING)
    phone.browser.back()
    phone.tap("#again")
    stick(phone, "Ash")
    the_book_holds(phone, crew, "Bo", "Ash")


def test_a_double_tap_on_the_stuckee_logs_one_game(phone, crew):
    seat(phone, "Ash Bo")
    phone.guard()
    phone.browser.refresh()
    phone.tap_at(phone.spot_of(VERDICT, "Bo"), again_after=0.2)
    phone.shows("#heir-news")
    the_book_holds(phone, crew, "Bo")


def test_a_double_tap_on_the_docks_log_button_logs_no_game(phone, crew):
    crew.play("Ash Bo Cy", "Ash", by=crew.member)
    phone.guard()
    phone.open(crew.page())
    x, y = phone.spot_of(".dock .log")
    top_edge = x, y - 20
    phone.tap_at(top_edge, again_after=0.4)
    phone.spot_of(VERDICT, "Bo")
    assert phone.run(ID_AT, *top_edge) == "verdict-hint"
    the_book_holds(phone, crew, "Ash")


def test_games_wait_through_a_reload_and_arrive_once_unless_discarded(phone, crew, site):
    site.meddle = out_of_reach
    seat(phone, "Ash Bo")
    stick(phone, "Ash")
    phone.tap("#again")
    phone.tap("#tray .waiting button", "Discard")
    phone.wait_for(lambda: not phone.texts("#tray .waiting"), "the game to stop waiting")
    stick(phone, "Bo")
    phone.tap("#again")
    stick(phone, "Ash")
    phone.browser.refresh()
    phone.shows("#outcome", "It will be sent when the signal is back")
    phone.shows("#tray .waiting", "Bo is stuck")
    assert not Game.objects.exists()
    site.meddle = None
    phone.run("dispatchEvent(new Event('online'))")
    phone.shows("#heir-news")
    the_book_holds(phone, crew, "Bo", "Ash")


def test_with_the_server_out_of_reach_the_kept_pages_open_and_take_a_game(phone, crew, site):
    site.meddle = out_of_reach
    phone.open(crew.page())
    phone.shows("#age", "No signal")
    phone.tap(".dock .log")
    seat(phone, "Cy Di")
    stick(phone, "Di")
    site.meddle = None
    phone.open(crew.page())
    the_book_holds(phone, crew, "Di")


def test_a_long_press_cannot_select_the_name_on_a_chip(phone):
    assert phone.run(SELECTING) == "none"


def test_a_refereed_game_is_saved_with_its_rounds(phone, crew):
    phone.open(crew.page("referee/"))
    for name in ("Ash", "Bo", "Cy"):
        phone.tap("#chips .chip", name)
    phone.tap("#start")
    phone.tap("#nobody")
    phone.tap(".seat", "Bo")
    phone.tap(".seat", "Ash")
    phone.shows("#headline", "Cy is stuck")
    phone.tap("#save")
    phone.shows("#heir-news")
    the_book_holds(phone, crew, "Cy")
    assert [each["out"] for each in Game.objects.get().rounds] == [None, *crew.ids("Bo Ash")]
