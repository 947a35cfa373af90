"""The parent process: it starts the children, replaces any that dies, and stops them all.

Every child reads one pipe, whose other end only this process holds. However this process ends,
the pipe closes and the children leave.
"""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from spoofleague.db.sqlite import wal

GRACE_SECONDS = 5  # for a child to finish the request or task in hand
LONGEST_PAUSE_SECONDS = 10
PYTHON = [sys.executable, "-P", "-m"]  # -P: nothing is imported from the working folder


def stop_signals() -> set[signal.Signals]:
    """Closing the terminal is a clean stop too, except under `nohup`."""
    stops = {signal.SIGINT, signal.SIGTERM}
    return stops if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else stops | {signal.SIGHUP}


def hold_signals() -> None:
    """Keep the stop signals pending until they are waited for. Children inherit this."""
    signal.pthread_sigmask(signal.SIG_BLOCK, stop_signals())


def take_over(
    listener: socket.socket, sqlite_file: str, workers: int, scheduler: bool, funnel: bool = False
) -> NoReturn:
    """Become the supervisor. A new interpreter gives back the memory that Django took."""
    root = Path(__file__).resolve().parents[2]
    if (root / "manage.py").exists():  # a checkout, which need not be installed
        paths = [str(root), os.environ.get("PYTHONPATH", "")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")  # or glibc keeps spare memory for each thread
    listener.set_inheritable(True)
    roles = ["web"] * workers + ["scheduler"] * scheduler + ["funnel"] * funnel
    os.execv(sys.executable, [*PYTHON, __name__, str(listener.fileno()), sqlite_file, *roles])


class Keeper(threading.Thread):
    """Keeps one child running, and waits longer each time that it dies young."""

    def __init__(self, role: str, listener: int, lifeline: int, stopping: threading.Event) -> None:
        super().__init__(name=role, daemon=True)
        self.sockets = [listener] if role == "web" else []
        self.lifeline = lifeline
        self.stopping = stopping
        self.child: subprocess.Popen[bytes] | None = None

    def run(self) -> None:
        pause = 0.25
        while True:
            started = time.monotonic()
            ending = self.run_child()
            if time.monotonic() - started > LONGEST_PAUSE_SECONDS:
                pause = 0.25
            if self.stopping.wait(pause):
                return
            with suppress(OSError):  # the log may be on a full disk
                print(f"The {self.name} process {ending}. Starting another.", file=sys.stderr)
            pause = min(pause * 2, LONGEST_PAUSE_SECONDS)

    def run_child(self) -> str:
        command = [*PYTHON, f"spoofleague.serving.{self.name}", *map(str, self.sockets)]
        is_funnel = self.name == "funnel"
        try:
            self.child = subprocess.Popen(
                command, stdin=self.lifeline, pass_fds=self.sockets, start_new_session=is_funnel
            )
        except OSError as error:
            return f"could not start ({error})"
        code = self.child.wait()
        if is_funnel:  # if it was killed, its Tailscale is still running
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.child.pid, signal.SIGKILL)
        return f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"


def supervise(listener: int, roles: list[str]) -> None:
    lifeline, held_end = os.pipe()
    stopping = threading.Event()
    keepers = [Keeper(role, listener, lifeline, stopping) for role in roles]
    for keeper in keepers:
        keeper.start()

    signal.sigwait(stop_signals())
    stopping.set()
    os.close(held_end)
    os.close(listener)
    deadline = time.monotonic() + GRACE_SECONDS + 2
    for keeper in keepers:
        keeper.join(max(0, deadline - time.monotonic()))
        if keeper.is_alive() and keeper.child:
            keeper.child.kill()
            keeper.join()


def leave_one_file(database: Path) -> None:
    """The children leave without closing their connections, so the log is still full."""
    try:
        wal.empty_log(database, seconds=2)
    except sqlite3.Error as error:
        sys.exit(
            f"The latest changes may be only in {database}-wal ({error}). "
            "Keep that file with the database."
        )


if __name__ == "__main__":
    supervise(int(sys.argv[1]), sys.argv[3:])
    if sys.argv[2]:
        leave_one_file(Path(sys.argv[2]))
