"""The life of a supervised process."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from spoofleague.serving.supervisor import GRACE_SECONDS

logger = logging.getLogger(__name__)
_released = threading.Event()


def work_until_released(*loops: Callable[[], object]) -> None:
    """Run each loop in a thread, and return on SIGTERM or once the supervisor lets go."""
    for loop in loops:
        threading.Thread(target=_run_or_die, args=[loop], daemon=True).start()
    threading.Thread(target=_watch_lifeline, daemon=True).start()
    signal.sigwait({signal.SIGTERM})
    _released.set()


def leave(busy: Callable[[], bool]) -> NoReturn:
    """Exit once the work in hand is done. Work that overstays is cut off, and rolls back."""
    deadline = time.monotonic() + GRACE_SECONDS
    while busy() and time.monotonic() < deadline:
        time.sleep(0.02)
    os._exit(0)


def _run_or_die(loop: Callable[[], object]) -> None:
    """A process that has lost a loop would look alive and do nothing."""
    try:
        loop()
    except Exception:
        logger.exception("The process cannot go on.")
    finally:
        if not _released.is_set():
            os._exit(1)


def _watch_lifeline() -> None:
    while os.read(0, 1024):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
