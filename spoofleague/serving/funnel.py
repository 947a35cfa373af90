"""The funnel process: `tailscale funnel`, for as long as the supervisor lives."""

import os
import sys
from collections.abc import Iterator

from spoofleague.serving import child, tailscale


def _pass_on_troubles(lines: Iterator[str]) -> None:
    for line in lines:
        if line.strip() and not line.startswith(tailscale.GREETING):
            print(f"Tailscale: {line.strip()}", file=sys.stderr)


def main() -> None:
    # The supervisor gives this process a group, and ends the group if this process is killed.
    with tailscale.funnel(int(os.environ["PORT"]), own_group=False) as lines:
        child.work_until_released(lambda: _pass_on_troubles(lines))


if __name__ == "__main__":
    main()
