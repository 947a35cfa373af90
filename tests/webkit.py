"""Fixtures for tests that drive WebKit, the engine of every iPhone's browser, through WebDriver.

This is WebKitGTK's MiniBrowser on a virtual screen: its taps are clicks of a mouse.
"""

import os
import shutil
from contextlib import suppress

import pytest
from django.http import HttpResponse
from selenium.common.exceptions import TimeoutException
from selenium.webdriver import ActionChains, Remote, WebKitGTKOptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.services import Service, free_port, status_of
from tests.chromium import FORGET_PAGES, PHONE, UNGUARDED

PATIENCE = 15  # seconds
# Without this, the toolbar's buttons keep the window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; }"
# Under automation WebKit shows nobody its console, so each page notes its own faults.
NOTE_FAULTS = b"""{
  const note = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\\n`);
  addEventListener("error", (e) => note(`${e.message} at ${e.filename}:${e.lineno}`));
  addEventListener("unhandledrejection", (e) => note(`${e.reason} at ${e.reason?.stack}`));
  addEventListener("securitypolicyviolation", (e) => note(`Breach of ${e.violatedDirective}`));
}
"""
# The service worker and the static files stay, as on a phone that has been in another league.
WIPE = f"""localStorage.clear();
sessionStorage.clear();
return new Promise((done) => (indexedDB.deleteDatabase("spoofleague").onsuccess = done))
  .then({FORGET_PAGES});"""
SHOWN = """const shown = (selector) =>
  [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
"""
TEXTS = SHOWN + "return shown(arguments[0]).map((node) => node.innerText.trim());"
# Nothing is found while the guard against stray taps holds the control or shields it, nor until
# it stands still: a page may scroll a frame after it changes, and a tap would then miss.
SPOT = (
    SHOWN
    + """const [selector, text] = arguments;
const control = shown(selector).find((node) => node.textContent.includes(text));
if (!control || control.disabled || document.readyState !== "complete") return null;
control.scrollIntoView({ block: "nearest" });
const middle = () => {
  const box = control.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
};
const frame = () => new Promise(requestAnimationFrame);
const spot = middle();
return frame().then(frame).then(() => {
  const still = String(middle()) === String(spot);
  return still && control.contains(document.elementFromPoint(...spot)) ? spot : null;
});"""
)


class Phone:
    """A WebKit window. A control is named by a CSS selector, and by some of its text."""

    def __init__(self, browser, url):
        self.browser, self.url, self.run = browser, url, browser.execute_script
        toolbar = browser.get_window_size()["height"] - self.run("return innerHeight")
        browser.set_window_size(PHONE["width"], PHONE["height"] + toolbar)
        self.wait_for(lambda: self.run("return innerWidth") == PHONE["width"], "a narrow window")

    def guard(self):
        """From the next page on, the guard against stray taps holds its buttons."""
        self.run("sessionStorage.guard = true")

    def open(self, path):
        self.browser.get(self.url + path)

    def wait_for(self, condition, what):
        with suppress(TimeoutException):
            return WebDriverWait(self.browser, PATIENCE, 0.025).until(lambda _: condition())
        pytest.fail(f"Waited in vain for {what}. The page says: {self.texts('body')}")

    def texts(self, selector):
        return self.run(TEXTS, selector)

    def shows(self, selector, text=""):
        self.wait_for(
            lambda: any(text.casefold() in shown.casefold() for shown in self.texts(selector)),
            f"{selector} to show {text!r}",
        )

    def spot_of(self, selector, text=""):
        """The middle of a control, as soon as a tap there would reach it."""
        return self.wait_for(lambda: self.run(SPOT, selector, text), f"{selector} {text!r}")

    def tap_at(self, spot, again_after=None):
        """Tap whatever is there, and with `again_after` once more after so many seconds."""
        actions = ActionChains(self.browser, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*spot).click()
        if again_after is not None:
            pointer.pause(again_after).click()
        actions.perform()

    def tap(self, selector, text=""):
        self.tap_at(self.spot_of(selector, text))

    def type(self, selector, text):
        self.tap(selector)
        ActionChains(self.browser).send_keys(text).perform()


def _noting_faults(application):
    """The application, with NOTE_FAULTS at the start of the script that every page runs first."""

    def respond(environ, start_response):
        if not environ["PATH_INFO"].endswith("/guard.js"):
            return application(environ, start_response)
        environ.pop("HTTP_ACCEPT_ENCODING", None)
        response = HttpResponse(NOTE_FAULTS, content_type="text/javascript")
        original = application(environ, lambda *_: None)
        response.write(f"if (!sessionStorage.guard) {UNGUARDED}\n")
        response.writelines(original)
        original.close()
        start_response("200 OK", list(response.items()))
        return response

    return respond


@pytest.fixture(scope="session")
def _display(tmp_path_factory):
    """The name of a virtual screen. Xvfb takes a free number, and prints it when it is ready."""
    if not (shutil.which("Xvfb") and shutil.which("WebKitWebDriver")):
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("No WebKit to drive: install webkit2gtk-driver and xvfb.")

    def number():
        return next(filter(str.isdigit, screen.output().splitlines()), None)

    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp"]
    screen = Service(command, tmp_path_factory.mktemp("screen") / "xvfb.log", number)
    with screen:
        yield f":{number()}"


@pytest.fixture(scope="module")
def _webkit(_display, tmp_path_factory):
    """A browser with a home folder of its own."""
    home = tmp_path_factory.mktemp("webkit")
    styles = home / ".config/gtk-3.0/gtk.css"
    styles.parent.mkdir(parents=True)
    styles.write_text(NARROW_TOOLBAR)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "DISPLAY": _display,
        "LANG": "C.UTF-8",
        "NO_AT_BRIDGE": "1",  # there is no desktop, and so no accessibility bus
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # nor is there a graphics card
    }
    port = free_port()
    driver = ClientConfig(f"http://127.0.0.1:{port}", timeout=2 * PATIENCE)
    with (
        Service(
            ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"],
            home / "webkit.log",
            lambda: status_of(port, "/status") == 200,
            popen_options={"env": environment},
        ),
        Remote(RemoteConnection(client_config=driver), options=WebKitGTKOptions()) as browser,
    ):
        browser.set_page_load_timeout(PATIENCE)
        yield browser


@pytest.fixture
def webkit_phone(site, crew, _webkit, monkeypatch):
    """WebKit at phone size, signed in as the crew's member.

    A script error or a breach of the Content-Security-Policy fails the test.
    """
    monkeypatch.setattr(site, "application", _noting_faults(site.application))
    phone = Phone(_webkit, site.url)
    phone.open("/healthz")  # a cookie can be given only to the site that is open
    name, secret = crew.cookie_for(crew.member)
    _webkit.add_cookie({"name": name, "value": secret, "sameSite": "Lax"})
    yield phone
    faults = phone.run("return sessionStorage.faults")
    phone.open("/healthz")
    phone.run(WIPE)
    _webkit.delete_all_cookies()
    assert faults is None
