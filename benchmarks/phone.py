"""What a phone waits for when a round trip takes 400 ms: Chromium against the real `serve`."""

import argparse
import json
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import services
from benchmarks.drills.visitor import visit

ONE_WAY = 0.2  # seconds
GAMES, REMATCHES = 1000, 20
PAINTED, TRIPS = "tap to confirmation painted, ms", "round trips until the server has answered"
ANSWERED, NEWS = "tap to the server's answer, ms", "tap to the server's news painted, ms"
TARGETS = {PAINTED: 150, TRIPS: 1}
MOST_BYTES = 35_000
# Times are from the lifting of the finger. A task queued by a frame's callback follows its paint.
WATCH = """() => {
  const painted = (selector) => new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)?.checkVisibility()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
  const lifted = new Promise((done) => {
    addEventListener("pointerup", (event) => done(event.timeStamp), { once: true });
  });
  performance.clearResourceTimings();
  window.watched = Promise.all([lifted, painted("#outcome h1"), painted("#heir-news")]).then(
    ([tap, confirmation, news]) => ({
      confirmation: confirmation - tap,
      news: news - tap,
      requests: performance.getEntriesByType("resource")
        .map((r) => ({ url: r.name, start: r.startTime - tap, end: r.responseEnd - tap }))
        .filter(({ start }) => start >= 0),
    }),
  );
}"""


class _SlowLink(ThreadingTCPServer):
    """A proxy on loopback that holds every byte for ONE_WAY, and counts those that come back."""

    daemon_threads = True

    def __init__(self, server_port: int) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.server_port, self.url = server_port, f"http://127.0.0.1:{self.server_address[1]}"
        self.downloads: list[int] = []


class _Connection(BaseRequestHandler):
    server: _SlowLink

    def handle(self) -> None:
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as site:
            upload = threading.Thread(target=_relay, args=(self.request, site, []), daemon=True)
            upload.start()
            _relay(site, self.request, self.server.downloads)
            upload.join()


def _relay(source: socket.socket, sink: socket.socket, sizes: list[int]) -> None:
    """Reading goes on while earlier bytes are on their way, so that delays don't add up."""
    on_the_way: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def read() -> None:
        with suppress(OSError):
            while chunk := source.recv(65536):
                sizes.append(len(chunk))
                on_the_way.put((time.monotonic() + ONE_WAY, chunk))
        on_the_way.put((time.monotonic() + ONE_WAY, b""))

    threading.Thread(target=read, daemon=True).start()
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        while True:
            due, chunk = on_the_way.get()
            time.sleep(max(0, due - time.monotonic()))
            if not chunk:
                break
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def _slow_link_to(service: services.Service) -> Iterator[_SlowLink]:
    with _SlowLink(service.port) as link:
        threading.Thread(target=link.serve_forever, daemon=True).start()
        try:
            yield link
        finally:
            link.shutdown()


def _find_chromium() -> str:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        raise services.NotInstalled("Chromium is needed: apt install chromium-headless-shell")
    return path


@contextmanager
def _new_phone(browser: Browser, url: str, cookie: str, **options: Any) -> Iterator[Page]:
    """Signed in, with nothing cached."""
    with browser.new_context(
        viewport={"width": 390, "height": 844}, has_touch=True, base_url=url, **options
    ) as context:
        name, _, secret = cookie.partition("=")
        context.add_cookies([{"name": name, "value": secret, "url": url}])
        yield context.new_page()


def _first_visit(browser: Browser, link: _SlowLink, cookie: str, path: str) -> int:
    """Its bytes. What the service worker fetches afterwards keeps nobody waiting."""
    with _new_phone(browser, link.url, cookie, service_workers="block") as page:
        link.downloads.clear()
        page.goto(path, wait_until="networkidle")
        return sum(link.downloads)


def _start_a_championship(service: services.Service, league: dict[str, Any]) -> None:
    route = f"/api/v1/leagues/{league['slug']}/championships/"
    body = {"name": "Made up", "entrants": league["players"]}
    if (status := visit(service.port, "POST", route, league["token"], body).status) != 201:
        raise RuntimeError(f"Starting a championship answered {status}.")


def _round_trips(request: dict[str, Any], requests: list[dict[str, Any]]) -> int:
    """The longest run of requests, each begun after the last was answered, that ends in this."""
    earlier = [other for other in requests if other["end"] < request["start"]]
    return 1 + max((_round_trips(other, earlier) for other in earlier), default=0)


def _time_a_game(page: Page, seat: int) -> dict[str, float]:
    stuckee = page.locator("#verdicts button:visible").nth(seat)
    page.evaluate(WATCH)
    stuckee.tap()
    watched = page.evaluate(
        """Promise.race([watched, new Promise((_, fail) =>
          setTimeout(fail, 30_000, new Error("The server's news never came.")))])"""
    )
    *_, answer = (request for request in watched["requests"] if request["url"].endswith("/games/"))
    return {
        PAINTED: watched["confirmation"],
        TRIPS: _round_trips(answer, watched["requests"]),
        ANSWERED: answer["end"],
        NEWS: watched["news"],
    }


def _time_rematches(page: Page, slug: str) -> list[dict[str, float]]:
    page.goto(f"/l/{slug}/log/")
    services.wait_until(
        lambda: page.evaluate("caches.match('/version').then(Boolean)"), "the service worker"
    )
    page.get_by_role("link", name="New table").tap()
    for seat in range(4):
        page.locator("#chips .chip").nth(seat).tap()
    games = []
    for number in range(REMATCHES):
        games.append(_time_a_game(page, number % 4))
        page.get_by_role("button", name="Same table again").tap()
    return games


def _report(games: list[dict[str, float]], first_visits: dict[str, int]) -> None:
    title = f"A phone, at {2000 * ONE_WAY:.0f} ms a round trip, {len(games)} games"
    print(f"\n{title:46}", *(f"{heading:>8}" for heading in ("median", "worst", "target")))
    for what in games[0]:
        samples = [game[what] for game in games]
        missed = what in TARGETS and max(samples) > TARGETS[what]
        figures = f"{median(samples):8.0f} {max(samples):8.0f} {TARGETS.get(what, ''):>8}"
        print(f"{what:46}", figures, "MISSED" if missed else "")
    for name, size in first_visits.items():
        what, missed = f"first visit to {name}, bytes", size > MOST_BYTES
        print(f"{what:46}", f"{size:8,} {'':8} {MOST_BYTES:8,}", "MISSED" if missed else "")


def measure(folder: Path) -> None:
    chromium, settings = _find_chromium(), {"SPOOFLEAGUE_RATE_LIMITS": "false"}
    build = [sys.executable, "-m", "benchmarks.building", str(GAMES)]
    league = json.loads(subprocess.check_output(build, env=services.environment(folder, settings)))
    with (
        services.serve(folder, settings) as service,
        _slow_link_to(service) as link,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"]) as browser,
    ):
        home, log = f"/l/{league['slug']}/", f"/l/{league['slug']}/log/"
        first_visits = {
            "the home page": _first_visit(browser, link, league["cookie"], home),
            "the log page": _first_visit(browser, link, league["cookie"], log),
        }
        with _new_phone(browser, link.url, league["cookie"]) as page:
            games = _time_rematches(page, league["slug"])
        _start_a_championship(service, league)
        first_visits["a championship's home"] = _first_visit(browser, link, league["cookie"], home)
        _report(games, first_visits)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory(prefix="spoofleague-bench-") as scratch:
        measure(Path(scratch))


if __name__ == "__main__":
    main()
