"""One request from a browser or a script, to a site on loopback."""

import json
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    cookie: str  # a league's sign-in, if one was given

    def json(self) -> Any:
        return json.loads(self.body)


def visit(port: int, method: str, path: str, key: str = "", body: Any = None) -> Reply:
    """`key` is a token, or a sign-in cookie. A body with a "file" is sent as an upload."""
    is_token = key.startswith("spoof_")
    csrf = uuid4().hex  # each request is from a new browser, so no form counts as sent twice
    headers = {"X-CSRFToken": csrf, "Cookie": f"csrftoken={csrf}; {'' if is_token else key}"}
    if is_token:
        headers["Authorization"] = f"Bearer {key}"
    if body is None:
        content = None
    elif "file" in body:
        headers["Content-Type"] = "multipart/form-data; boundary=edge"
        part = 'Content-Disposition: form-data; name="file"; filename="games.csv"'
        content = f"--edge\r\n{part}\r\n\r\n{body['file']}\r\n--edge--\r\n"
    elif path.startswith("/api/"):
        headers["Content-Type"], content = "application/json", json.dumps(body)
    else:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        content = urlencode(body, doseq=True)
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, content, headers)
        reply = connection.getresponse()
        jar = SimpleCookie(
            "; ".join(c.split(";")[0] for c in reply.headers.get_all("Set-Cookie", []))
        )
        given = [
            f"{name}={c.value}" for name, c in jar.items() if name.startswith("league_") and c.value
        ]
        is_stream = reply.headers["Content-Type"] == "text/event-stream"  # which has no end
        return Reply(reply.status, reply.readline() if is_stream else reply.read(), "".join(given))


def found_league(port: int, **details: Any) -> dict[str, Any]:
    """What the API gives for a new league, with its founder's `cookie` and its `api` address."""
    league = visit(port, "POST", "/api/v1/leagues/", body={"name": "Made up", **details}).json()
    signed_in = visit(port, "POST", "/signin/", body={"code": league["recovery_code"]})
    return league | {"cookie": signed_in.cookie, "api": f"/api/v1/leagues/{league['slug']}/"}


@dataclass(frozen=True)
class Owner:
    """The founder of a league, on a phone and with a token."""

    port: int
    league: dict[str, Any]

    def api(self, method: str, route: str, body: Any = None) -> Reply:
        return visit(self.port, method, self.league["api"] + route, self.league["token"], body)

    def page(self, method: str = "GET", path: str = "", body: Any = None) -> Reply:
        address = f"/l/{self.league['slug']}/{path}"
        return visit(self.port, method, address, self.league["cookie"], body)

    def health(self) -> Reply:
        return visit(self.port, "GET", "/healthz/scheduler")

    def log(self, games: int = 1) -> list[Reply]:
        ids = [player["id"] for player in self.api("GET", "players/").json()["results"]]
        game = {"players": ids, "loser": ids[0], "note": "made up " * 17}
        return [self.api("POST", "games/", game) for _ in range(games)]
