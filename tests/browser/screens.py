"""What the browser tests do on the log screen, and to the network behind it."""

import threading
from contextlib import contextmanager

from playwright.sync_api import Error, expect

from games.models import Game
from spoofleague.leagues.roster import roster_of
from tests.chromium import wait_for, wait_until_kept

THIRTY = [
    *("Alejandro", "Ash", "Bo", "Christopher", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"),
    *("Ivy", "Jo", "Kim", "Lee", "Max", "Mo", "Ned", "Oz", "Pat", "Priya"),
    *("Quinn", "Rosalind", "Sam", "Tom", "Uma", "Vic", "Wes", "Xan", "Yas", "Zoë"),
]
QUEUED = """() => new Promise((done) => {
  indexedDB.open("spoofleague").onsuccess = ({ target: { result } }) => {
    const count = result.transaction("games").objectStore("games").count();
    count.onsuccess = () => done(count.result);
  };
})"""


def visit(page, crew):
    """Open the log screen, and let the service worker keep the league's pages."""
    page.goto(crew.page("log/"))
    wait_until_kept(page)
    return page


def stuckee(page, name):
    return page.locator("#verdicts").get_by_role("button", name=name)


def seated(page):
    return page.locator("#chips .chip:has(:checked)")


def log(page, table, decided, kind=None, newcomer=None):
    page.wait_for_selector("form.live")
    if seated(page).count():
        page.get_by_role("link", name="New table").tap()
    for name in table.split():
        page.get_by_role("checkbox", name=name).check()
    if newcomer:
        page.get_by_label("newcomer").fill(newcomer)
        page.get_by_role("button", name="Add").tap()
    if kind:
        page.get_by_role("radio", name=kind).check()
    stuckee(page, decided).tap()


def regain_signal(page):
    """What makes a page send its games and look for news at once, and not at its next try."""
    page.evaluate("dispatchEvent(new Event('online'))")


def log_offline(page, table="Ash Bo", loser="Bo"):
    page.context.set_offline(True)
    log(page, table, loser)
    expect(page.locator("#outcome h1")).to_have_text(f"{loser} is stuck")


def same_table_again(page, decided):
    page.get_by_role("button", name="Same table again").tap()
    stuckee(page, decided).tap()
    expect(page.locator("#outcome h1")).to_contain_text(decided)


def queue_is_empty(page):
    try:
        return page.evaluate(QUEUED) == 0
    except Error as error:  # the page may be moving on
        if "context was destroyed" not in str(error):
            raise
        return False


def the_book_holds(page, crew, *stuckees):
    """Once the phone has nothing left to send, these are the games that count, as they arrived."""

    def counted():
        games = Game.objects.filter(state="live").order_by("pk")
        return [roster_of(crew.league)[game.decided].name for game in games]

    try:
        wait_for(page, lambda: counted() == list(stuckees) and queue_is_empty(page), 30)
    finally:
        assert counted() == list(stuckees)


def is_logging(environ):
    return environ["REQUEST_METHOD"] == "POST" and environ["PATH_INFO"].endswith("/games/")


@contextmanager
def held_replies(site, which=lambda environ: True):
    """The server does its work, and its replies take until the end of the block to come back."""
    clear = threading.Event()

    def hold(environ, respond):
        reply = respond()
        if which(environ):
            clear.wait(60)
        return reply

    site.meddle = hold
    try:
        yield
    finally:
        site.meddle = None
        clear.set()
