"""`serve --funnel`, with a stand-in for Tailscale as the only program on the PATH."""

import json
import re
import secrets
import signal
import sys
from types import SimpleNamespace

import pytest
import segno
import urllib3
from django.core.management import CommandError, call_command

from benchmarks import services
from benchmarks.book import Book
from benchmarks.services import is_alive, is_listening, status_of, wait_until
from spoofleague.serving import funnel
from tests.spoofleague.serving import stand_in_tailscale
from tests.spoofleague.serving.conftest import children, dark_modules, serve
from tests.spoofleague.serving.stand_in_tailscale import HOST, PERMISSION_LINK

NEW_LEAGUE = {"name": "Pub", "time_zone": "UTC", "week_starts_on": "monday", "week_start_hour": "0"}


class Tailscale:
    def __init__(self, folder):
        self.port, self.script = services.free_port(), folder / "tailscale.json"
        self.program = folder / "bin/tailscale"
        self.program.parent.mkdir()
        # A script that does not `exec`, so that stopping it alone would leave the funnel open.
        self.program.write_text(
            f'#!/bin/sh\n"{sys.executable}" -I -S "{stand_in_tailscale.__file__}" "$@"\nexit $?\n'
        )
        self.program.chmod(0o755)
        self.behave()

    def behave(self, **parts):
        draft = self.script.with_suffix(".draft")
        draft.write_text(json.dumps({"port": self.port, **parts}))
        draft.replace(self.script)

    def wait_until_open(self):
        wait_until(lambda: status_of(self.port, "/healthz") == 200, "the funnel to open")

    def wait_until_closed(self):
        wait_until(lambda: not is_listening(self.port), "the funnel to close")


@pytest.fixture
def tailscale(tmp_path, monkeypatch):
    stand_in = Tailscale(tmp_path)
    monkeypatch.setenv("PATH", str(stand_in.program.parent))
    monkeypatch.setenv("STAND_IN", str(stand_in.script))
    monkeypatch.setattr(funnel, "_MACOS_APP", str(tmp_path / "no-app"))
    handlers = {ending: signal.getsignal(ending) for ending in (signal.SIGTERM, signal.SIGHUP)}
    yield stand_in
    for ending, handler in handlers.items():
        signal.signal(ending, handler)


def share(folder):
    return serve(folder, None, "--funnel")


def stand_in_of(site):
    alive = filter(is_alive, site.family())
    *_, process = (p for p in alive if stand_in_tailscale.__file__ in p.cmdline())
    return process


def create_league(port, origin, cookie=""):
    csrf = secrets.token_hex(16)  # a new browser, whose form is no repeat
    headers = {"Origin": origin, "Cookie": f"csrftoken={csrf}; {cookie}", "X-CSRFToken": csrf}
    url = f"http://127.0.0.1:{port}/"
    return urllib3.request("POST", url, fields=NEW_LEAGUE, headers=headers, redirect=False)


def test_a_phone_anywhere_starts_a_league_once_tailscale_is_allowed_to_funnel(folder, tailscale):
    tailscale.behave(permission="waits")
    site = share(folder)
    site.launch()
    try:
        wait_until(lambda: PERMISSION_LINK in site.output(), "the link to be passed on")
        assert "Spoof League is at" not in site.output()
        tailscale.behave()
        site.wait_until_ready()
        tailscale.wait_until_open()

        assert create_league(tailscale.port, f"https://{HOST}").status == 403
        link = re.search(rf"https://{HOST}(/\?first=\w+)", site.output())
        opened = urllib3.request(
            "GET", f"http://127.0.0.1:{tailscale.port}{link[1]}", redirect=False
        )
        from_the_link = opened.headers["Set-Cookie"].partition(";")[0]
        created = create_league(tailscale.port, f"https://{HOST}", from_the_link)
        assert created.status == 302
        (cookie,) = (c for c in created.headers.getlist("Set-Cookie") if c.startswith("league_"))
        assert "Secure" in cookie
        welcome = urllib3.request(
            "GET",
            f"http://127.0.0.1:{tailscale.port}{created.headers['Location']}",
            headers={"Cookie": cookie.partition(";")[0]},
        )
        assert f"https://{HOST}/join/" in welcome.data.decode()

        tailscale.behave(visitor="203.0.113.10")
        assert create_league(tailscale.port, f"https://{HOST}").status == 403
        as_owner = cookie.partition(";")[0]
        assert create_league(site.port, site.url, as_owner).status == 302  # from this computer
        counts = Book(folder).rows("SELECT requests FROM leagues_ratecount ORDER BY requests")
        assert counts == [(1,), (1,), (2,)]
    finally:
        site.stop()

    assert site.process.returncode == 0
    assert not is_listening(tailscale.port)
    said = site.output()
    assert f"Spoof League is at https://{HOST}/" in said
    assert dark_modules(said) == [list(map(bool, r)) for r in segno.make_qr(link[0]).matrix]
    assert "(days left: 179)" in said
    assert "not declared" not in said
    assert said.endswith("Ctrl-C stops the site.\n")


def test_a_funnel_that_ends_is_opened_again_and_none_outlives_the_site(folder, tailscale):
    with share(folder) as site:
        tailscale.wait_until_open()
        tailscale.behave(funnel_error="Tailscale is stopped.")
        stand_in_of(site).kill()
        wait_until(lambda: "Tailscale: Tailscale is stopped." in site.output(), "the cause")
        assert status_of(site.port, "/healthz") == 200
        tailscale.behave()
        tailscale.wait_until_open()

        orphan = stand_in_of(site)
        children(site, "funnel")[0].kill()
        wait_until(lambda: not is_alive(orphan), "the orphan to be ended")
        tailscale.wait_until_open()

        site.process.kill()
        tailscale.wait_until_closed()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_giving_up_the_wait_for_permission_leaves_nothing_running(folder, tailscale, stop):
    tailscale.behave(permission="waits")
    site = share(folder)
    site.popen_options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    site.launch()
    wait_until(lambda: "Ctrl-C gives up" in site.output(), "the wait")
    family = site.family()
    site.process.send_signal(stop)
    assert site.process.wait(30) == 1
    wait_until(lambda: not any(map(is_alive, family)), "Tailscale to leave")
    assert site.output().endswith("Stopped before the site was open.\n")


@pytest.mark.parametrize(
    ("parts", "advice"),
    [
        (
            {"status_error": "failed to connect to local tailscaled"},
            "does not answer.*tailscaled\n",
        ),
        ({"state": "NeedsLogin"}, "signed out.*sudo tailscale up"),
        ({"state": "NeedsLogin", "auth_url": "https://a.example/1"}, "in: https://a.example/1\n"),
        ({"state": "Stopped"}, "switched off"),
        ({"state": "NeedsMachineAuth"}, "has to approve this computer"),
        ({"state": "Starting"}, "has not connected yet"),
        ({"name": ""}, "Turn on MagicDNS"),
        ({"permission": "leaves"}, f"try again.*{re.escape(PERMISSION_LINK)}"),
        (
            {"funnel_error": "sending serve config: Access denied: serve config denied"},
            "--operator.*Tailscale said.*serve config denied",
        ),
        ({"funnel_error": "foreground already exists under this port"}, "status --json.*this port"),
        ({"key_days": -1}, "key has expired.*--force-reauth"),
        ({"shields_up": True, "version": [1, 78]}, "--shields-up=false"),
        ({"shields_up": True, "no_prefs": True}, "--shields-up=false.*Unable to turn on Funnel"),
        ({"funnel_error": "something new"}, "did not open the funnel.*something new"),
    ],
)
def test_what_keeps_the_funnel_shut_is_explained(tailscale, parts, advice):
    tailscale.behave(**parts)
    with pytest.raises(CommandError, match=f"(?s){advice}"):
        call_command("serve", "--funnel", port=0)


def test_an_open_funnel_says_once_when_its_key_is_running_out_or_has(
    tailscale, monkeypatch, capsys
):
    days_left = iter([15, 3.5, 3.5, -1, -1, None])
    a_minute_passes = SimpleNamespace(sleep=lambda _: tailscale.behave(key_days=next(days_left)))
    monkeypatch.setattr(funnel, "time", a_minute_passes)
    with pytest.raises(StopIteration):
        funnel.watch()
    soon, expired, mended = capsys.readouterr().err.splitlines()
    assert re.search(r"days left: 3\).*Disable key expiry", soon)
    assert "key has expired" in expired
    assert mended == "All is well with Tailscale again."


def test_without_tailscale_it_says_where_to_get_it(tailscale):
    tailscale.program.unlink()
    with pytest.raises(
        CommandError, match=r"Install it from https://tailscale\.com/download"
    ) as error:
        call_command("serve", "--funnel", port=0)
    assert str(error.value).endswith('make run ARGS="--host 0.0.0.0"')


@pytest.mark.parametrize(
    ("option", "message"),
    [("--url=https://a.example", "not allowed with"), ("--host=::1", "leave out --host")],
)
def test_options_that_cannot_go_with_a_funnel_are_refused(tailscale, option, message):
    with pytest.raises(CommandError, match=message):
        call_command("serve", "--funnel", option)
