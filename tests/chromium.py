"""Fixtures for tests that drive Chromium against the real application on waitress."""

import os
import shutil
import threading
import time
from contextlib import suppress

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from playwright.sync_api import Error, expect, sync_playwright
from waitress import create_server

PHONE = {"width": 390, "height": 844}
# Chromium finds this name on loopback, but does not treat it as secure, as it does localhost.
PLAIN_HOST = "pub.test"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # imitating one takes more processor time than drawing without
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SMALL_TARGETS = """() =>
  [...document.querySelectorAll('a, button, input, select, textarea, summary')]
    .filter((node) => node.checkVisibility() && node.tabIndex >= 0)
    .map((node) => node.matches('[type=checkbox], [type=radio]') && node.closest('label') || node)
    .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44)
    .map((node) => node.outerHTML.slice(0, 120))"""


class Site:
    """The application, with a hook for faults: `meddle(environ, respond)` returns the response."""

    def __init__(self):
        from spoofleague.wsgi import application

        self.application, self.meddle, self.open, self.busy = application, None, False, set()
        self.server = create_server(self, host="127.0.0.1", port=0, threads=6)
        self.url = f"http://127.0.0.1:{self.server.effective_port}"
        self.plain_url = f"http://{PLAIN_HOST}:{self.server.effective_port}"
        threading.Thread(target=self.server.run, daemon=True).start()

    def __call__(self, environ, start_response):
        def respond():
            started = []
            response = self.application(environ, lambda *args: started.extend(args))
            body = b"".join(response)
            response.close()
            return *started, body

        self.busy.add(threading.get_ident())
        try:
            if not self.open:
                status, headers, body = "503 Closed", [], b""
            else:
                status, headers, body = self.meddle(environ, respond) if self.meddle else respond()
        finally:
            connections.close_all()
            self.busy.discard(threading.get_ident())
        start_response(status, headers)
        return [body]

    def close(self):
        """Let no request run into the next test, or into the emptying of the database."""
        self.open, self.meddle = False, None
        while self.busy:
            time.sleep(0.01)


@pytest.fixture(scope="session")
def chromium():
    # The headless shell takes half the processor time of the whole browser.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium on PATH: install it.")
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in this thread
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def _site():
    return Site()


@pytest.fixture
def site(_site, transactional_db, settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, PLAIN_HOST]
    _site.open = True
    yield _site
    _site.close()


@pytest.fixture
def phone(chromium, site):
    """`phone(crew, member)` opens a page in a new browser at phone size, signed in if asked.

    A script error or a breach of the Content-Security-Policy fails the test.
    """
    contexts, faults = [], []

    def open_phone(crew=None, member=None, **options):
        options = {"viewport": PHONE, "has_touch": True, "base_url": site.url, **options}
        context = chromium.new_context(**options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        if crew:
            name, secret = crew.cookie_for(member or crew.owner)
            context.add_cookies([{"name": name, "value": secret, "url": options["base_url"]}])
        return context.new_page()

    yield open_phone
    seen = list(faults)  # from here on they are of our own making
    for context in contexts:
        for page in context.pages:  # closing can hang while a service worker serves a navigation
            with suppress(Error):
                page.goto("about:blank", timeout=5000)
        context.close()
    assert seen == []


def wait_for(page, condition, seconds=20):
    """Wait for a Python condition, while the browser's events keep being handled."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        page.wait_for_timeout(50)


def wait_until_kept(page, *paths):
    """Wait until the service worker can open these pages with no signal."""
    kept = "(paths) => Promise.all(paths.map((p) => caches.match(p))).then((r) => r.every(Boolean))"
    wait_for(page, lambda: page.evaluate(kept, list(paths)))


def faults_of(page):
    """What keeps the open page from being usable by everybody, in light and dark, at 320 px."""
    faults = []
    page.set_viewport_size({"width": 320, "height": 640})
    only_colours = {
        "runOnly": ["color-contrast", "link-in-text-block"]
    }  # all that the dark changes
    for scheme, rules in (("light", {}), ("dark", only_colours)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        options = {"resultTypes": ["violations"], **rules}
        for violation in Axe().run(page, options=options).response["violations"]:
            faults += [
                f"{scheme}: {violation['id']}: {n['html'][:120]}" for n in violation["nodes"]
            ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    faults += [f"under 44 px: {target}" for target in page.evaluate(SMALL_TARGETS)]
    page.set_viewport_size(PHONE)
    return faults
