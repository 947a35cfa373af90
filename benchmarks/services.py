"""Throw-away PostgreSQL, PgBouncer, Redis, `serve` and Celery processes on loopback.

    with postgres(folder) as db, serve(folder, {"DATABASE_URL": db.url}) as site:
        urlopen(f"{site.url}/healthz")

Each keeps its log in `folder`, and can be killed and started again on the same port.
`python -m benchmarks.services COMMAND...` runs a command with DATABASE_URL set to a new PostgreSQL.
"""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil
import psycopg

ROOT = Path(__file__).resolve().parent.parent
SPOOFLEAGUE = [sys.executable, "-m", "spoofleague"]
CELERY = [sys.executable, "-m", "celery", "-A", "spoofleague"]
T = TypeVar("T")
_PGBOUNCER_INI = """
[databases]
* = host=127.0.0.1 port={database_port} user=postgres

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
"""


class NotInstalled(Exception):
    """A program is missing. The message names the package that has it."""


def wait_until(
    condition: Callable[[], T | None], what: str, seconds: float = 60, interval: float = 0.05
) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds:.0f} s in vain for {what}.")
        time.sleep(interval)
    return result


def free_port() -> int:
    """From below the ports that the system hands out, one of which a connection may take next."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=2):
        return True
    return False


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@dataclass
class Service:
    """A process that runs for the length of a `with` block."""

    command: Sequence[str]
    log: Path
    is_ready: Callable[[], bool] = lambda: True
    url: str = ""
    port: int = 0
    stop_signal: int = signal.SIGTERM
    popen_options: dict[str, Any] = field(default_factory=dict)
    process: subprocess.Popen[bytes] = field(init=False)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def launch(self) -> None:
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.popen_options
            )

    def wait_until_ready(self) -> None:
        try:
            wait_until(lambda: self.process.poll() is not None or self.is_ready(), self.log.stem)
        except BaseException:
            self.kill()
            raise
        if self.process.returncode is not None:
            raise RuntimeError(f"{self.log.stem} did not start:\n{self.output()[-3000:]}")

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def family(self) -> list[psutil.Process]:
        """The process and all its descendants."""
        if self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self) -> None:
        """End the whole family with SIGKILL, as a crash would."""
        self.process.send_signal(signal.SIGSTOP)  # so that it replaces no child meanwhile
        family = self.family()
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self.process.wait()
        wait_until(lambda: not any(map(is_alive, family)), f"{self.log.stem} to die")

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.kill()


def postgres_program(name: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = str(debian[-1]) if debian else shutil.which(name)
    if not found:
        raise NotInstalled("PostgreSQL is needed: apt install postgresql (brew install postgresql)")
    return found


@contextmanager
def postgres(folder: Path, *arguments: str) -> Iterator[Service]:
    """An empty database at `.url`. Without `arguments` it has the default, durable settings."""
    initdb, server = postgres_program("initdb"), postgres_program("postgres")
    with tempfile.TemporaryDirectory(prefix="spoofleague-postgres-") as data:
        options: dict[str, Any] = {"cwd": data}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(data, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        layout = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        subprocess.run(
            [initdb, *layout, "--no-sync", data], check=True, stdout=subprocess.DEVNULL, **options
        )
        port = free_port()
        url = f"postgresql://postgres@127.0.0.1:{port}/postgres"

        def is_ready() -> bool:
            with suppress(psycopg.OperationalError), psycopg.connect(url, connect_timeout=2):
                return True
            return False

        with Service(
            [server, "-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", "", *arguments],
            folder / "postgres.log",
            is_ready,
            url,
            port,
            stop_signal=signal.SIGINT,
            popen_options=options,
        ) as service:
            yield service


def pgbouncer(folder: Path, database: Service) -> Service:
    """That database at `.url`, pooled by transaction, as hosted PostgreSQL usually is."""
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if not program:
        raise NotInstalled("PgBouncer is needed: apt install pgbouncer (brew install pgbouncer)")
    port = free_port()
    url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
    config = folder / "pgbouncer.ini"
    config.write_text(_PGBOUNCER_INI.format(database_port=database.port, port=port))
    user = ["--user=nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
    command = [program, *user, str(config)]
    return Service(command, folder / "pgbouncer.log", lambda: is_listening(port), url, port)


def redis(folder: Path) -> Service:
    """A broker at `.url` that saves nothing: killing it loses every message."""
    program = shutil.which("redis-server")
    if not program:
        raise NotInstalled("Redis is needed: apt install redis-server (brew install redis)")
    port = free_port()
    return Service(
        [program, "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(folder)],
        folder / "redis.log",
        lambda: is_listening(port),
        f"redis://127.0.0.1:{port}/0",
        port,
    )


def environment(folder: Path, settings: Mapping[str, str] | None = None) -> dict[str, str]:
    """For a site whose data folder is `folder`/data. None of the caller's settings leak in."""
    ours = ("SPOOFLEAGUE_", "CELERY_", "DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PORT")
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
        "PYTHONPATH": str(ROOT),
        "SPOOFLEAGUE_DATA_DIR": str(folder / "data"),
        **(settings or {}),
    }


def serve(
    folder: Path, settings: Mapping[str, str] | None = None, *arguments: str, name: str = "serve"
) -> Service:
    """`spoofleague serve` at `.url` (no final slash), with these environment variables."""
    port = free_port()
    return Service(
        [*SPOOFLEAGUE, "serve", "--port", str(port), *arguments],
        folder / f"{name}.log",
        lambda: status_of(port, "/healthz") == 200,
        f"http://127.0.0.1:{port}",
        port,
        popen_options={"env": environment(folder, settings)},
    )


def worker(folder: Path, settings: Mapping[str, str], name: str = "worker") -> Service:
    """A Celery worker, started as deploy/compose.yaml starts it. Its log names every task."""
    log = folder / f"{name}.log"
    return Service(
        [*CELERY, "worker", "--pool=solo", "--loglevel=INFO", f"--hostname={name}@%h"],
        log,
        popen_options={"env": environment(folder, settings)},
    )


def beat(folder: Path, settings: Mapping[str, str]) -> Service:
    return Service(
        [*CELERY, "beat"], folder / "beat.log", popen_options={"env": environment(folder, settings)}
    )


def status_of(port: int, path: str) -> int | None:
    """The status of a GET on loopback, or None where nothing answers."""
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status
    except (OSError, HTTPException):
        return None


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as logs, postgres(Path(logs), "--fsync=off") as database:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": database.url}))
