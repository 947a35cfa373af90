"""Fixtures for tests that drive Chromium against the real application and its web server."""

import os
import shutil
import threading
import time
from collections import defaultdict
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from spoofleague.serving import address, web

PHONE = {"width": 390, "height": 844}
NARROW = {"width": 320, "height": 640}
# Chromium finds this name on loopback, but does not treat it as secure, as it does localhost.
PLAIN_HOST = "pub.test"
WHOLE_CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # imitating one takes more processor time than drawing without
    "--in-process-gpu",
    "--disable-site-isolation-trials",  # with the next, a context's pages share one warm process
    "--renderer-process-limit=1",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# The guard holds a button for 600 ms, which each tap would have to wait out. With this it holds
# everything until the page has its scripts, and nothing after that.
UNGUARDED = """{
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [sheet];
  sheet.replaceSync("html { pointer-events: none }");
  addEventListener("load", () => sheet.replaceSync(`
    html { -webkit-tap-highlight-color: transparent }
    [data-settling] { pointer-events: inherit !important }
    #shield { display: none !important }`));
}"""
FORGET_PAGES = """async () => {
  for (const name of await caches.keys()) if (name.startsWith("pages ")) await caches.delete(name);
}"""
HAS_REAL_CLOCK = "performance instanceof Performance"
AXE = """async (rules) => {
  const brief = { reporter: "no-passes", selectors: false, preload: false };
  const { violations } = await axe.run({ ...brief, ...rules });
  return violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html.slice(0, 120)}`));
}"""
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
        listener = address.listen("127.0.0.1", 0)
        self.server, self.port = web.Server(self, listener), listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.plain_url = f"http://{PLAIN_HOST}:{self.port}"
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
        return BytesIO(body)

    @property
    def streams(self):
        return len(self.server.watcher.streams)

    def hang_up(self):
        """End every stream, as a restart does."""
        self.server.loop.call_soon_threadsafe(self.server.connections.drop_all_but_work_in_hand)

    def close(self):
        """Let no request run into the next test, or into the emptying of the database."""
        self.open, self.meddle = False, None
        while self.busy or self.streams:
            self.hang_up()
            time.sleep(0.01)
        self.server.watcher.thread.submit(connections.close_all).result()


def launch(browser_type, *names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Install {names[0]}.")
    return browser_type.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="session")
def chromium():
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in this thread
    expect.set_options(timeout=15_000)
    with (
        sync_playwright() as playwright,
        # The headless shell takes half the processor time of the whole browser.
        launch(playwright.chromium, "chromium-headless-shell", *WHOLE_CHROMIUM) as browser,
    ):
        yield browser


@pytest.fixture(scope="session")
def _site():
    return Site()


@pytest.fixture
def site(_site, transactional_db, settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, PLAIN_HOST]
    _site.open = True
    yield _site
    _site.close()


@pytest.fixture(scope="session")
def _spare_pages(chromium):
    """Pages of wiped contexts, by whether they have a service worker.

    A new context needs a new process, which costs as much as a short test.
    """
    return defaultdict(list)


def _wiped(context, site, worker):
    """A new page in place of the context's others, with nothing that they stored.

    A service worker and its static files stay, as on a phone that has been in another league.
    """
    used, page = context.pages, context.new_page()
    for each in used:
        each.close()
    context.set_offline(False)
    if worker:
        site.meddle = None
        page.goto("/healthz")
        page.evaluate(FORGET_PAGES)
    kinds = "cookies,local_storage,indexeddb"
    tools = context.new_cdp_session(page)
    tools.send("Storage.clearDataForOrigin", {"origin": site.url, "storageTypes": kinds})
    return page


@pytest.fixture
def phone(chromium, site, _spare_pages):
    """`phone(crew, member)` opens a page on an empty phone, signed in if asked.

    `worker` lets it install the service worker, and `guard` makes the guard against stray taps hold
    its buttons. Further options are those of Playwright's `new_context`, and bring a new context.
    A script error or a breach of the Content-Security-Policy fails the test.
    """
    opened, faults = [], []
    listeners = {
        "weberror": lambda error: faults.append(str(error.error)),
        "console": lambda told: "Content Security" in told.text and faults.append(told.text),
    }

    def open_phone(
        crew=None, member=None, *, worker=False, guard=False, browser=chromium, **options
    ):
        shared = browser is chromium and not options
        options = {
            "viewport": PHONE,
            "has_touch": True,
            "base_url": site.url,
            "reduced_motion": "reduce",
            "service_workers": "allow" if worker else "block",
            **options,
        }
        spares = _spare_pages[worker]
        page = spares.pop() if shared and spares else browser.new_context(**options).new_page()
        opened.append((page.context, shared, worker))
        for event, listener in listeners.items():
            page.context.on(event, listener)
        if not guard and options.get("java_script_enabled", True):
            page.add_init_script(UNGUARDED)
        if crew:
            name, secret = crew.cookie_for(member or crew.owner)
            page.context.add_cookies([{"name": name, "value": secret, "url": options["base_url"]}])
        return page

    yield open_phone
    seen = list(faults)  # from here on they are of our own making
    for context, shared, worker in opened:
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
        # Playwright can't take its clock out of a context.
        if shared and (page := _wiped(context, site, worker)).evaluate(HAS_REAL_CLOCK):
            _spare_pages[worker].append(page)
        else:
            context.close()
    assert seen == []


def wait_for(page, condition, seconds=20):
    """Wait for a Python condition, while the browser's events keep being handled."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        page.wait_for_timeout(25)


def wait_until_kept(page):
    """Wait until the service worker has all the pages of the open page's league."""
    last = "caches.match(`/l/${document.body.dataset.league}/how-to-play/`).then(Boolean)"
    wait_for(page, lambda: page.evaluate(last))


def faults_of(page):
    """What keeps the open page from being usable by everybody, in light and dark, at 320 px."""
    faults, size = [], page.viewport_size
    page.set_viewport_size(NARROW)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    colours = ["color-contrast", "link-in-text-block"]  # all that the dark changes
    for scheme, rules in (("dark", {"runOnly": colours}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        faults += [f"{scheme}: {fault}" for fault in page.evaluate(AXE, rules)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    faults += [f"under 44 px: {target}" for target in page.evaluate(SMALL_TARGETS)]
    page.set_viewport_size(size)
    return faults
