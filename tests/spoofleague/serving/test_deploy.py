"""The files in deploy/, as far as they can be run without Docker or systemd."""

import json
import os
import re
import shutil
import ssl
from contextlib import ExitStack

import urllib3

from benchmarks import services
from benchmarks.services import status_of, wait_until
from tests.spoofleague.serving.conftest import started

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


def test_the_unit_serves_https_behind_the_caddyfile_which_logs_no_secret(folder):
    unit = (DEPLOY / "systemd/spoofleague.service").read_text()
    settings = dict(re.findall(r"^Environment=(SPOOFLEAGUE_TRUSTED_PROXY)=(.*)", unit, re.M))
    port = services.free_port()
    public = f"https://{DOMAIN}:{port}"

    with ExitStack() as running:
        site = services.serve(folder, settings, "--no-scheduler", "--url", public)
        running.enter_context(site)
        proxy = started(lambda: caddy(folder, port, site.port), running)
        trusted = ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
        phone = urllib3.HTTPSConnectionPool(
            "127.0.0.1",
            port,
            server_hostname=DOMAIN,
            ssl_context=trusted,
            headers={"Host": f"{DOMAIN}:{port}", "Referer": f"{public}/join/SECRET/"},
            retries=urllib3.Retry(5, backoff_factor=0.1, allowed_methods=None),
        )
        created = phone.request("POST", "/api/v1/leagues/", json={"name": "Pub"})
        assert created.json()["invite_url"].startswith(f"{public}/join/")

        site.stop()
        assert phone.request("GET", "/board/SECRET/").status == 502
        wait_until(lambda: "502" in proxy.output(), "Caddy to log the failure")
    assert "SECRET" not in proxy.output()


def test_the_containers_command_listens_on_the_port_that_a_hosting_service_sets(folder):
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"^CMD (.*)", dockerfile, re.M)[1])
    settings = dict(re.findall(r"(SPOOFLEAGUE_IN_CONTAINER)=(\S+)", dockerfile))
    site = services.serve(folder, settings)
    site.command = [*services.SPOOFLEAGUE, *arguments, "--no-scheduler"]
    site.popen_options["env"]["PORT"] = str(site.port)
    with site:
        assert status_of(site.port, "/") == 200
    assert "Phones reach a container by its host's address" in site.output()
