"""The files in deploy/, as far as they can be run without Docker or systemd."""

import json
import os
import re
import shutil
import sqlite3
import ssl
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
import urllib3

from benchmarks import services
from benchmarks.book import Book
from benchmarks.services import status_of, wait_until
from tests.spoofleague.serving.conftest import children, serve, started
from tests.streams import events_in

DEPLOY = services.ROOT / "deploy"
DOMAIN = "spoof.localhost"
# Only on loopback, and with a certificate of Caddy's own making.
LOCAL_OPTIONS = """
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
"""


def caddy(folder, port, site_port):
    if not (program := shutil.which("caddy")):
        raise services.NotInstalled("Caddy is needed: apt install caddy (brew install caddy)")
    config = (DEPLOY / "systemd/Caddyfile").read_text().replace("\n{\n", "\n{" + LOCAL_OPTIONS)
    config = config.replace(":8000", f":{site_port}")
    (folder / "Caddyfile").write_text(config.replace("spoof.example.org", f"{DOMAIN}:{port}"))
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    return services.Service(
        [program, "run", "--config", str(folder / "Caddyfile")],
        folder / "caddy.log",
        lambda: services.is_listening(port) and any(folder.rglob(f"{DOMAIN}.crt")),
        popen_options={"env": {**os.environ, **homes}},
    )


def test_the_unit_serves_https_and_streams_behind_the_caddyfile_which_logs_no_secret(folder):
    unit = (DEPLOY / "systemd/spoofleague.service").read_text()
    settings = dict(re.findall(r"^Environment=(SPOOFLEAGUE_TRUSTED_PROXY)=(.*)", unit, re.M))
    port = services.free_port()
    public = f"https://{DOMAIN}:{port}"

    with ExitStack() as running:
        site = serve(folder, settings, "--url", public)
        running.enter_context(site)
        proxy = started(lambda: caddy(folder, port, site.port), running)
        trusted = ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
        phone = urllib3.HTTPSConnectionPool(
            "127.0.0.1",
            port,
            server_hostname=DOMAIN,
            timeout=15,
            ssl_context=trusted,
            headers={"Host": f"{DOMAIN}:{port}", "Referer": f"{public}/join/SECRET/"},
            retries=urllib3.Retry(5, backoff_factor=0.1, allowed_methods=None),
        )
        created = phone.request("POST", "/api/v1/leagues/", json={"name": "Pub"})
        assert created.json()["invite_url"].startswith(f"{public}/join/")

        ((code,),) = Book(folder).rows("SELECT board_code FROM leagues_league")
        events = events_in(phone.request("GET", f"/board/{code}/events/", preload_content=False))
        first = next(events)
        phone.request(
            "POST",
            f"/api/v1/leagues/{created.json()['slug']}/players/",
            json={"name": "Ash"},
            headers=phone.headers | {"Authorization": f"Bearer {created.json()['token']}"},
        )
        assert next(events) != first

        site.stop()
        assert phone.request("GET", "/board/SECRET/").status == 502
        wait_until(lambda: "502" in proxy.output(), "Caddy to log the failure")
    assert "SECRET" not in proxy.output()


def test_the_containers_command_takes_the_services_port_and_finishes_a_request_on_sigterm(folder):
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"^CMD (.*)", dockerfile, re.M)[1])
    settings = dict(re.findall(r"(SPOOFLEAGUE_IN_CONTAINER)=(\S+)", dockerfile))
    site = services.serve(folder, settings)
    site.command = [*services.SPOOFLEAGUE, *arguments, "--no-scheduler", "--skip-checks"]
    site.popen_options["env"]["PORT"] = str(site.port)
    with (
        site,
        closing(sqlite3.connect(folder / "data/spoofleague.sqlite3")) as other_writer,
        closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as client,
    ):
        assert not children(site, "scheduler")
        assert "Phones reach a container by its host's address" in site.output()
        link = re.search(r"Start the first league at (\S+)", site.output())[1]
        assert "first_league=" in urllib3.request("GET", link, redirect=False).headers["Set-Cookie"]

        other_writer.execute("BEGIN IMMEDIATE")
        client.request(
            "POST", "/api/v1/leagues/", '{"name": "Last"}', {"Content-Type": "application/json"}
        )
        assert status_of(site.port, "/healthz") == 200  # so the earlier request has been read
        site.process.terminate()
        wait_until(lambda: status_of(site.port, "/healthz") is None, "the port to close")
        other_writer.rollback()
        assert client.getresponse().status == 201
        assert site.process.wait(30) == 0


def test_the_image_suits_railway_and_compose_leaves_sign_up_unset():
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    assert not re.search(r"^\s*(VOLUME|USER)\b", dockerfile, re.M | re.I)
    assert re.search(r"^ENV .*SPOOFLEAGUE_IMAGE_USER=1000", dockerfile, re.M)
    assert re.search(r"SPOOFLEAGUE_OPEN_SIGNUP: *(#.*)?\n", (DEPLOY / "compose.yaml").read_text())


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_the_image_takes_a_volume_that_is_roots_and_then_gives_root_up(tmp_path):
    data, outside = tmp_path / "data", tmp_path / "outside"
    (data / "backups").mkdir(parents=True)
    (data / "backups/old").touch()
    outside.touch()
    (data / "link").symlink_to(outside)
    script = (
        "import os, pathlib, sys; from spoofleague.serving.container import leave_root;"
        "leave_root(1000, pathlib.Path(sys.argv[1]));"
        "print(*os.getresuid(), *os.getresgid(), os.getgroups(), os.environ['HOME'])"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", script, data], env=services.environment(tmp_path), text=True
    )
    assert said == f"{'1000 ' * 6}[] {data}\n"
    assert {path.lstat().st_uid for path in (data, *data.rglob("*"))} == {1000}
    assert outside.stat().st_uid == 0
