"""Running in a container: its user, its volume and the hosting service around it."""

import os
from contextlib import suppress
from pathlib import Path

import psutil
from django.core.exceptions import ImproperlyConfigured

# A variable that each service sets in its containers, and the header that names its visitor.
_VISITOR_HEADERS = {"FLY_MACHINE_ID": "Fly-Client-IP", "RAILWAY_REPLICA_ID": "X-Real-IP"}


def visitor_header() -> str:
    return next((header for sign, header in _VISITOR_HEADERS.items() if os.environ.get(sign)), "")


def leave_root(user: int, folder: Path) -> None:
    """Give the user what root has in the folder, and become that user for good.

    Hosting services mount a volume as root's, and `docker exec` starts each command as root.
    """
    if os.geteuid() != 0:
        return
    with suppress(OSError):  # a folder that is then of no use is reported on its first use
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for _, folders, files, parent in os.fwalk(folder):
            for name in (".", *folders, *files):
                _take(name, parent, user)
    try:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The container may not change from root to user {user}. Run it with --user {user}."
        ) from error
    os.environ["HOME"] = str(folder)  # PostgreSQL's client stops at a home that it cannot read


def _take(name: str, parent: int, user: int) -> None:
    with suppress(OSError):  # the running site may just have deleted it
        if os.stat(name, dir_fd=parent, follow_symlinks=False).st_uid == 0:
            os.chown(name, user, user, dir_fd=parent, follow_symlinks=False)


def is_on_a_volume(folder: Path) -> bool:
    mounts = {Path(mount.mountpoint) for mount in psutil.disk_partitions(all=True)} - {Path("/")}
    return any(folder.is_relative_to(mount) for mount in mounts)


def require_volume(folder: Path, kept: str, volume: str) -> None:
    if not is_on_a_volume(folder):
        raise ImproperlyConfigured(
            f"{folder} is not on a volume, so every {kept} would be lost with this container. "
            f"Run it with --volume {volume}:{folder}, or on a hosting service add a volume "
            f"at {folder}."
        )
