"""A loopback receiver with a script, and a made-up network in which nothing else can be reached."""

import contextlib
import json
import socket
import ssl
import subprocess
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from spoofleague.announcements import transport
from standings.tasks import send_due

PUBLIC = "93.184.216.34"
SECRET_PATH = "/hook/T0PSECRET"


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def answer(status, body=b"", **headers):
    def step(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return step


def discord_forum(handler):
    """A forum channel takes a message only in one of its posts."""
    refusal = {
        "message": "Webhooks posted to forum channels must have a thread_name or thread_id",
        "code": 220001,
    }
    step = (
        answer(200) if "thread_id=" in handler.path else answer(400, json.dumps(refusal).encode())
    )
    step(handler)


def raw(data):
    return lambda handler: handler.wfile.write(data)


def stall(handler):
    handler.server.released.wait()


def drip(start):
    def step(handler):
        handler.wfile.write(start)
        while not handler.server.released.wait(0.02):
            handler.wfile.write(b"x")

    return step


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        step = self.server.script.pop(0) if self.server.script else answer(200)
        self.server.received.append(Received(self.path, dict(self.headers), body))
        self.server.arrivals.release()
        with contextlib.suppress(OSError):
            step(self)

    def log_message(self, *args):
        pass


class Receiver(ThreadingHTTPServer):
    """Follows its script, a step for each request, and then answers 200."""

    def __init__(self, script, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.script, self.received = list(script), []
        self.released, self.arrivals = threading.Event(), threading.Semaphore(0)
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}{SECRET_PATH}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def wait_for_a_request(self):
        assert self.arrivals.acquire(timeout=20)

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()


class Network:
    """Stands in for the resolver and for connecting. Only a test's own receivers are real."""

    def __init__(self):
        self.names, self.routes = {}, {}
        self.looked_up, self.dialled, self.receivers = [], [], []

    def receiver(self, *script, tls=None):
        receiver = Receiver(script, tls)
        self.receivers.append(receiver)
        self.routes["127.0.0.1", receiver.port] = receiver
        return receiver

    def getaddrinfo(self, host, port, *args, **kwargs):
        self.looked_up.append(host)
        found = self.names.get(host)
        if not found:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        found = found() if callable(found) else found
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, 0)) for address in found]

    def create_connection(self, address, timeout):
        self.dialled.append(address)
        if address not in self.routes:
            raise ConnectionRefusedError
        sock = socket.socket()
        sock.settimeout(timeout)
        sock.connect(self.routes[address].server_address)
        return sock


@pytest.fixture(autouse=True)
def network(monkeypatch):
    network = Network()
    faked = {"getaddrinfo": network.getaddrinfo, "create_connection": network.create_connection}
    module = type("socket", (), {**vars(socket), **faked})
    for name in ("addresses", "transport"):  # the database and the browser keep the real one
        monkeypatch.setattr(f"spoofleague.announcements.{name}.socket", module)
    yield network
    for receiver in network.receivers:
        receiver.stop()


@pytest.fixture(scope="session")
def certificate_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem "
        "-subj /CN=chat.example -addext subjectAltName=DNS:chat.example,DNS:discord.com "
        "-addext extendedKeyUsage=serverAuth"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def certificate(certificate_folder, monkeypatch):
    """A self-signed certificate for a `server`. `trust()` adds it to the senders' own contexts."""
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(certificate_folder / "cert.pem", certificate_folder / "key.pem")
    real_tls = transport._tls

    def trusting():
        context = real_tls()
        context.load_verify_locations(certificate_folder / "cert.pem")
        return context

    def trust():
        monkeypatch.setattr(transport, "_tls", trusting)

    return SimpleNamespace(server=server, trust=trust)


def hook_up(crew, receiver, format="json"):
    reply = crew.api.post(crew.route("webhooks/"), {"url": receiver.url, "format": format})
    assert reply.status_code == 201, reply.content
    return reply.json()


def background_threads():
    return {thread for thread in threading.enumerate() if thread.name == "background"}


def finish_background(but=frozenset()):
    while threads := background_threads() - but:
        threads.pop().join()


def send_and_wait():
    """Run the scheduler's task once, and wait for the threads that this starts."""
    earlier = background_threads()
    send_due()
    finish_background(but=earlier)


def send_everything_due():
    """A webhook that recovers passes to the other sender, which starts at the next tick."""
    send_and_wait()
    send_and_wait()


@pytest.fixture
def no_sender_outlives_or_fails_in_its_test(network, transactional_db, caplog):
    yield
    for receiver in network.receivers:
        receiver.released.set()
    finish_background()
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture
def loopback_allowed(settings):
    settings.PRIVATE_WEBHOOKS = True
