import pytest
import segno
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from spoofleague.serving import address, installation
from spoofleague.web import networks, restart_hints
from tests.spoofleague.serving.conftest import dark_modules


@pytest.fixture(autouse=True)
def lan(db, monkeypatch):
    addresses = ["192.168.1.20"]
    monkeypatch.setattr(networks, "lan_addresses", lambda: addresses)
    return addresses


def test_on_loopback_it_says_how_to_let_phones_in():
    greeting = address.greeting("127.0.0.1", 8000, "utf-8")
    assert "http://127.0.0.1:8000/" in greeting
    assert "--host 0.0.0.0" in greeting
    assert "make share" in greeting
    assert "█" not in greeting


@pytest.mark.parametrize(
    ("is_checkout", "port", "command"),
    [
        (True, "8000", "make share"),
        (True, "9000", 'make share ARGS="--port 9000"'),
        (False, "8000", "spoofleague serve --funnel"),
        (False, "9000", "spoofleague serve --funnel --port 9000"),
    ],
)
def test_the_command_to_share_starts_the_same_site(monkeypatch, is_checkout, port, command):
    monkeypatch.setattr(restart_hints, "_IS_CHECKOUT", is_checkout)
    monkeypatch.setenv("PORT", port)
    assert restart_hints.for_anywhere() == command


def test_the_advice_names_the_settings_to_keep_but_not_their_values(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://spoof:hunter2@db/spoof")
    greeting = address.greeting("127.0.0.1", 8000, "utf-8")
    assert "Keep DATABASE_URL and SPOOFLEAGUE_DATA_DIR set as before." in greeting
    assert "hunter2" not in greeting


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.168.1.20"])
def test_on_a_network_the_qr_code_holds_the_address_for_phones(crew, host):
    url = "http://192.168.1.20:8123/"
    greeting = address.greeting(host, 8123, "utf-8")
    assert f"On a phone, open {url}" in greeting
    assert dark_modules(greeting) == [list(map(bool, row)) for row in segno.make_qr(url).matrix]


def test_the_public_address_comes_before_the_lan(settings):
    settings.PUBLIC_URL = "https://spoof.example.org"
    assert "open https://spoof.example.org/\n" in address.greeting("0.0.0.0", 8000, "utf-8")


@pytest.mark.parametrize(
    ("is_open", "words"),
    [
        (True, "Anybody can start a league here"),
        (False, "spoofleague create_league NAME"),
        (None, "Start the first league at https://spoof.example.org/?first="),
    ],
)
def test_a_public_site_says_how_a_league_is_started(settings, is_open, words):
    settings.OPEN_SIGNUP = is_open
    assert words in address.greeting("127.0.0.1", 8000, "utf-8", "https://spoof.example.org")


@pytest.mark.parametrize(("mode", "reachable"), [("nat", False), ("mirrored", True)])
def test_wsl_gets_a_qr_code_only_once_it_is_on_the_network(tmp_path, monkeypatch, mode, reachable):
    (tmp_path / "wslinfo").write_text(f"#!/bin/sh\necho {mode}\n")
    (tmp_path / "wslinfo").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(networks, "private_network", networks.private_network.__wrapped__)
    greeting = address.greeting("0.0.0.0", 8123, "utf-8")
    assert ("█" in greeting) == reachable
    assert ("Mirrored" in greeting and "-LocalPorts 8123" in greeting) != reachable


def test_a_damaged_database_does_not_stop_the_greeting():
    def damaged(*_):
        raise DatabaseError("database disk image is malformed")

    with connection.execute_wrapper(damaged):
        assert "Spoof League is at" in address.greeting("127.0.0.1", 8000, "utf-8")


def test_a_machine_on_no_network_says_so(lan):
    lan.clear()
    assert "on no network" in address.greeting("0.0.0.0", 8000, "utf-8")


def test_a_terminal_without_unicode_gets_no_drawing():
    assert address.greeting("0.0.0.0", 8000, "ascii").isascii()


def test_a_taken_port_is_explained():
    with address.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"port {port}: it is already in use.*--port"):
            call_command("serve", port=port)


@pytest.mark.parametrize(("option", "value"), [("port", 70000), ("port", -1), ("workers", 0)])
def test_a_number_out_of_range_is_refused_by_name(option, value):
    with pytest.raises(CommandError, match=f"--{option} must be from"):
        call_command("serve", **{option: value})


@pytest.mark.parametrize("port", ["http", "-1", "70000"])
def test_a_bad_port_in_the_environment_is_refused_by_name(settings, port):
    settings.PORT = port
    with pytest.raises(CommandError, match=f"PORT must be a number.*{port}"):
        call_command("serve")


@pytest.mark.parametrize("url", ["spoof.example.org", "https://example.org/spoof", "https://[x"])
def test_a_public_url_that_is_not_an_origin_is_refused(url):
    with pytest.raises(CommandError, match="--url must be a scheme and a host"):
        call_command("serve", url=url)


def test_a_public_url_is_spelled_as_a_browser_would():
    assert installation.public_url(" HTTPS://Spoof.Example.org:443/") == "https://spoof.example.org"


def test_the_demo_does_not_ignore_a_port():
    with pytest.raises(CommandError, match="go with --serve"):
        call_command("demo", port=9000)


def test_an_unknown_broker_is_refused(settings):
    settings.CELERY_BROKER_URL = "localhost:6379"
    with pytest.raises(CommandError, match="CELERY_BROKER_URL must start with redis://"):
        call_command("serve")
