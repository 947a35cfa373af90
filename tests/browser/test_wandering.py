"""A thumb wanders through logging, with Back, reloads and a signal that comes and goes.

The server must end with exactly the games that the screen confirmed and that were not undone.
"""

import random
import re
import time
from collections import Counter

import pytest
from playwright.sync_api import expect

from games.book.queries import live_games
from spoofleague.leagues.roster import roster_of
from tests.browser.screens import queue_is_empty, regain_signal, seated
from tests.chromium import wait_for, wait_until_kept

pytestmark = pytest.mark.browser
GAMES = 8
GAME = re.compile(r"(\w+)\s+(is stuck|wins the prize)")
NAME = re.compile(r"\b(?:Ash|Bo|Cy|Di|Eve|Flo|Gus|Hal)\b")
NO_REPLY = ("502 Bad Gateway", [], b"")
NETWORKS = {
    "good": None,
    "slow": lambda environ, respond: (time.sleep(0.1), respond(), time.sleep(0.1))[1],
    "cut": lambda environ, respond: NO_REPLY,
    "losing replies": lambda environ, respond: (respond(), NO_REPLY)[1],
    "offline": None,
}


def game_in(part):
    """The game that a confirmation or a row of the tray tells of."""
    text = part.inner_text()
    return *GAME.search(text).groups(), frozenset(NAME.findall(text))


class Wanderer:
    def __init__(self, page, site, seed):
        self.page, self.site, self.dice = page, site, random.Random(seed)
        self.confirmed, self.trail = Counter(), []

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def step(self):
        page = self.page
        page.wait_for_load_state()
        choices = {self.change_network: 3, page.reload: 1, self.back: 1, self.forward: 1}
        if page.locator("#confirmation").is_visible():
            choices |= {self.again: 6, self.undo: 3, self.go_home: 1}
        elif page.locator("#chips").is_visible():
            choices |= {self.seat: 2, self.add_newcomer: 1, self.change_kind: 1, self.go_home: 1}
            choices |= {self.log: 10} if seated(page).count() > 1 else {self.seat: 20}
        else:
            choices |= {self.open_log: 8}
        if self.button("Discard").count():
            choices |= {self.discard: 1}
        [act] = self.dice.choices(list(choices), list(choices.values()))
        self.trail.append(act.__name__)
        act()

    def change_network(self, name=None):
        name = name or self.dice.choice(list(NETWORKS))
        self.trail.append(name)
        self.site.meddle = NETWORKS[name]
        self.page.context.set_offline(name == "offline")

    def back(self):
        self.page.go_back()
        if "/l/" not in self.page.url:
            self.page.go_forward()

    def forward(self):
        self.page.go_forward()

    def go_home(self):
        self.page.get_by_role("link", name="Back to").tap()
        self.page.wait_for_selector(".dock")

    def open_log(self):
        self.page.get_by_role("link", name="Log a game").tap()
        self.page.wait_for_selector("form.live")

    def seat(self):
        self.dice.choice(self.page.locator("#chips .chip").all()).tap()

    def add_newcomer(self):
        self.page.get_by_label("newcomer").fill(self.dice.choice(["Gus", "Hal"]))
        self.button("Add").tap()

    def change_kind(self):
        self.page.locator("[name=kind]:not(:checked)").tap()

    def log(self):
        table = [name.strip() for name in seated(self.page).all_inner_texts()]
        decided = self.dice.choice(table)
        prize = self.page.get_by_role("radio", name="One winner").is_checked()
        self.page.locator("#verdicts").get_by_role("button", name=decided).tap()
        game = game_in(self.page.locator("#outcome .stamp"))
        assert game == (decided, "wins the prize" if prize else "is stuck", frozenset(table))
        self.confirmed[game] += 1

    def again(self):
        self.button("Same table again").tap()

    def undo(self):
        self.confirmed[game_in(self.page.locator("#outcome .stamp"))] -= 1
        self.button("Undo").tap()
        expect(self.page.locator("#chips")).to_be_visible()

    def discard(self):
        # Found and tapped in one go, since a row goes when its game is sent.
        row = self.page.evaluate(
            """() => {
              const row = (window.discarded = document.querySelector("#tray .waiting"));
              row?.querySelector("button").click();
              return row?.innerText;
            }"""
        )
        if row:
            self.confirmed[(*GAME.search(row).groups(), frozenset(NAME.findall(row)))] -= 1
            self.page.wait_for_function("() => !discarded.isConnected")


def test_the_book_ends_with_the_games_that_were_confirmed_and_not_undone(phone, crew, site):
    page = phone(crew, worker=True)
    page.goto(crew.page())
    wait_until_kept(page)
    wanderer = Wanderer(page, site, seed=1)
    while wanderer.trail.count("log") < GAMES:
        wanderer.step()
    wanderer.change_network("good")
    regain_signal(page)
    wait_for(page, lambda: queue_is_empty(page), 60)

    names = roster_of(crew.league).names
    in_the_book = Counter(
        (
            names[game.decided],
            "wins the prize" if game.prize else "is stuck",
            frozenset(names[player] for player in game.lineup),
        )
        for game in live_games(crew.league)
    )
    assert in_the_book == wanderer.confirmed, wanderer.trail
