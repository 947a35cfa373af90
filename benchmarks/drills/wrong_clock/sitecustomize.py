"""On PYTHONPATH, this keeps a process's clock ahead by the seconds that a file holds."""

import os
import threading
import time
from pathlib import Path

import time_machine


def _follow(file: Path) -> None:
    ahead = 0.0
    with time_machine.travel(time.time()) as clock:
        while True:
            wanted = float(file.read_text() or ahead)
            if wanted != ahead:
                clock.shift(wanted - ahead)
                ahead = wanted
            time.sleep(0.05)


threading.Thread(target=_follow, args=[Path(os.environ["SECONDS_AHEAD_FILE"])], daemon=True).start()
