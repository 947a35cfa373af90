"""Plays `tailscale` for the tests, from what its source prints and the headers that it sets.

The funnel is a proxy on a loopback port. The JSON file named by STAND_IN says which, and how to
behave. It is read again while waiting, so that a test can give the permission.
"""

import json
import os
import sys
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

HOST = "pub-laptop.tail1234.example"
PERMISSION_LINK = "https://login.tailscale.example/f/funnel?node=n1234"
VISITOR = "203.0.113.9"


def part(name, default=None):
    return json.loads(Path(os.environ["STAND_IN"]).read_text()).get(name, default)


def open_proxy():
    # Only here, since they take longer to import than any other command takes to run.
    from http.client import HTTPConnection
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            if part("shields_up") or (part("key_days") or 1) < 0:
                return  # the connection is dropped, and nothing is printed
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {
                **self.headers,
                "Host": HOST,
                "X-Forwarded-Host": HOST,
                "X-Forwarded-Proto": "https",
                "X-Forwarded-For": part("visitor", VISITOR),
                "Tailscale-Funnel-Request": "?1",
            }
            with closing(HTTPConnection(urlsplit(sys.argv[2]).netloc)) as site:
                site.request(self.command, self.path, body, headers)
                reply = site.getresponse()
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.read())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    return ThreadingHTTPServer(("127.0.0.1", part("port")), Proxy)


def status():
    if error := part("status_error"):
        sys.exit(error)
    state, machine = part("state", "Running"), {"DNSName": part("name", f"{HOST}.")}
    if (days := part("key_days", 180)) is not None:  # left out where expiry is disabled
        expiry = datetime.now(UTC) + timedelta(days=days)
        machine["KeyExpiry"] = f"{expiry:%Y-%m-%dT%H:%M:%SZ}"
        state = state if days > 0 else "NeedsLogin"  # and an open funnel's command runs on
    print(json.dumps({"BackendState": state, "AuthURL": part("auth_url", ""), "Self": machine}))


def debug():
    if sys.argv[2:] != ["prefs"] or part("no_prefs"):
        sys.exit(f"tailscale debug: unknown subcommand: {sys.argv[2]}")
    print(json.dumps({"WantRunning": True, "ShieldsUp": part("shields_up", False)}))


def funnel():
    if part("permission") in ("waits", "leaves"):
        print("\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n")
        print(f"         {PERMISSION_LINK}\n", flush=True)
        if part("permission") == "leaves":
            return
        while part("permission") == "waits":
            time.sleep(0.05)
        print("Success.")
    if error := part("funnel_error"):
        sys.exit(error)
    if part("shields_up") and part("version", [1, 80]) >= [1, 80]:
        sys.exit(
            "sending serve config: updating config: "
            "Unable to turn on Funnel while shields-up is enabled"
        )
    with open_proxy() as proxy:
        print(f"Available on the internet:\n\nhttps://{HOST}/\n|-- proxy {sys.argv[2]}\n")
        print("Press Ctrl+C to exit.", flush=True)
        proxy.serve_forever()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        {"status": status, "debug": debug, "funnel": funnel}[sys.argv[1]]()
