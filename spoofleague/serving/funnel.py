"""Sharing by Tailscale: this machine's public address, and the process that keeps a funnel open."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from spoofleague.serving import child

# How the lines start that `tailscale funnel` prints when all is well.
_GREETING = ("Available on the internet", "https://", "|-- ", "Press Ctrl+C")
_MACOS_APP = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"  # which is not on the PATH
_MISSING = (
    "Sharing needs Tailscale, which gives this computer a public address and is free for "
    "personal use. Install it from https://tailscale.com/download, sign in, and try again."
)
_NOT_RUNNING = (
    "Tailscale is installed, but does not answer. Open its app, or on Linux run "
    "`sudo systemctl start tailscaled`, and try again."
)
_ADVICE_BY_STATE = {
    "NeedsLogin": (
        "Tailscale is signed out. Sign in from its app, or on Linux with `sudo tailscale up`, "
        "and try again."
    ),
    "Stopped": (
        "Tailscale is switched off. Connect from its app, or on Linux with `sudo tailscale up`, "
        "and try again."
    ),
    "NeedsMachineAuth": (
        "Whoever runs your Tailscale network has to approve this computer, at "
        "https://login.tailscale.com/admin/machines. Then try again."
    ),
}
_STARTING = "Tailscale has not connected yet. Check this computer's internet, and try again."
_NO_NAME = (
    "Tailscale has given this computer no name. Turn on MagicDNS at "
    "https://login.tailscale.com/admin/dns, and try again."
)
_SHIELDS_UP = (
    "Tailscale is blocking incoming connections, so no phone can get through. Turn on "
    "Allow incoming connections in its app, or run `sudo tailscale set --shields-up=false`."
)
_KEEP_THE_KEY = (
    "To keep it for good, choose Disable key expiry for this computer at "
    "https://login.tailscale.com/admin/machines."
)
_EXPIRED = (
    "This computer's Tailscale key has expired, so no phone can get through. Sign in again from "
    f"its app, or on Linux with `sudo tailscale up --force-reauth`. {_KEEP_THE_KEY}"
)
_SECONDS_BETWEEN_LOOKS = 60
_NOTICE_OF_EXPIRY = timedelta(days=14)
_ADVICE_BY_REFUSAL = {
    "shields-up": _SHIELDS_UP,
    "Access denied": (
        "Tailscale does not let this user open a funnel. Run "
        "`sudo tailscale set --operator=$USER` once, and try again."
    ),
    "already exists": (
        "Something else is using this computer's Tailscale address, perhaps another Spoof League. "
        "Stop it, and try again. `tailscale funnel status --json` shows what it is."
    ),
}


class NotShared(Exception):
    """The message says what to do next."""


def _ask(*question: str) -> dict[str, Any]:
    try:
        reply = subprocess.run(_command(*question), capture_output=True, text=True, timeout=20)
        return dict(json.loads(reply.stdout))
    except subprocess.TimeoutExpired:
        raise NotShared(_NOT_RUNNING) from None
    except (ValueError, TypeError):
        raise NotShared(_quoting(_NOT_RUNNING, reply.stderr + reply.stdout)) from None


def _key_expiry(status: dict[str, Any]) -> datetime | None:
    """By default a key lasts for 180 days. The funnel's command then runs on, and says nothing."""
    expiry = (status.get("Self") or {}).get("KeyExpiry")
    return datetime.fromisoformat(expiry) if expiry else None


def _status_if_connected() -> dict[str, Any]:
    status = _ask("status", "--json")
    if status["BackendState"] == "Running":
        return status
    advice = _ADVICE_BY_STATE.get(status["BackendState"], _STARTING)
    if (expiry := _key_expiry(status)) and expiry <= datetime.now(UTC):
        advice = _EXPIRED
    if link := status.get("AuthURL"):
        advice += f"\nThis link signs it in: {link}"
    raise NotShared(advice)


def _check_shields() -> None:
    """Before 1.80, Tailscale opens a funnel behind its shields, and lets nobody through."""
    try:
        preferences = _ask("debug", "prefs")
    except NotShared:  # Tailscale does not promise to keep its debug commands
        return
    if preferences.get("ShieldsUp"):
        raise NotShared(_SHIELDS_UP)


def _expiry_warning(expiry: datetime) -> str:
    days = (expiry - datetime.now(UTC)).days
    return (
        f"This computer's Tailscale key expires on {expiry.astimezone():%Y-%m-%d} (days left: "
        f"{days}), and phones then lose the site. {_KEEP_THE_KEY}"
    )


def public_address() -> str:
    """Such as https://laptop.tail1234.ts.net. It stays the same from one network to the next."""
    if not (name := _status_if_connected()["Self"]["DNSName"].rstrip(".")):
        raise NotShared(_NO_NAME)
    return f"https://{name}"


def _trouble() -> str:
    """What keeps phones from an open funnel, or soon will. Empty if all is well."""
    try:
        expiry = _key_expiry(_status_if_connected())
        _check_shields()
    except NotShared as error:
        return str(error)
    if expiry and expiry - datetime.now(UTC) < _NOTICE_OF_EXPIRY:
        return _expiry_warning(expiry)
    return ""


def check(address: str, port: int, say: Callable[[str], object]) -> None:
    """Open the funnel and close it again. The first time, Tailscale waits for a person's yes."""
    _check_shields()
    if expiry := _key_expiry(_status_if_connected()):
        say(f"{_expiry_warning(expiry)}\n")
    said, link = "", ""
    with _funnel(port, own_group=True) as lines:
        for line in lines:
            if line.strip().startswith(address):
                return
            said += line
            if re.fullmatch(r"https://\S+", line.strip()):
                link = line.strip()
                say(f"Tailscale must first be allowed to make the site public. Open\n\n  {link}\n")
                say("Waiting for that. Ctrl-C gives up.")

    for refusal, advice in _ADVICE_BY_REFUSAL.items():
        if refusal in said:
            raise NotShared(_quoting(advice, said))
    if link:
        raise NotShared(_quoting("Tailscale did not wait. Allow it there, and try again.", said))
    raise NotShared(_quoting("Tailscale did not open the funnel.", said))


@contextmanager
def _funnel(port: int, *, own_group: bool) -> Iterator[Iterator[str]]:
    """Run `tailscale funnel`, and give the lines that it prints. The funnel ends when it does.

    It is stopped as Ctrl-C would, by its process group, since on macOS it may be inside a script.
    Without `own_group`, that is the caller's group.
    """
    process = subprocess.Popen(
        _command("funnel", f"http://127.0.0.1:{port}"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=own_group,
        preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_SETMASK, []),
    )
    group = process.pid if own_group else os.getpgrp()
    try:
        yield iter(process.stdout or ())
    finally:
        with suppress(ProcessLookupError, PermissionError):  # it has ended by itself
            os.killpg(group, signal.SIGINT)
        try:
            process.wait(3)
        except subprocess.TimeoutExpired:
            os.killpg(group, signal.SIGKILL)


def _command(*arguments: str) -> list[str]:
    program = shutil.which("tailscale") or shutil.which(_MACOS_APP)
    if not program:
        raise NotShared(_MISSING)
    return ["/usr/bin/env", "TAILSCALE_BE_CLI=1", program, *arguments]  # or the app opens a window


def _quoting(advice: str, said: str) -> str:
    lines = [f"  {line.strip()}" for line in said.splitlines() if line.strip()]
    return "\n".join([advice, "Tailscale said:", *lines]) if lines else advice


def _pass_on_troubles(lines: Iterator[str]) -> None:
    for line in lines:
        if line.strip() and not line.startswith(_GREETING):
            print(f"Tailscale: {line.strip()}", file=sys.stderr)


def watch() -> None:
    """Say what the funnel's command does not, each time that it changes."""
    said = ""
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if (trouble := _trouble()) != said:
            with suppress(OSError):  # the log may be on a full disk
                print(trouble or "All is well with Tailscale again.", file=sys.stderr)
            said = trouble


def main() -> None:
    # The supervisor gives this process a group, and ends the group if this process is killed.
    with _funnel(int(os.environ["PORT"]), own_group=False) as lines:
        child.work_until_released(lambda: _pass_on_troubles(lines), watch)


if __name__ == "__main__":
    main()
